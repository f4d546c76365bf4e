"""Choosing the answer among a reply's blocks, by their form and within a bound on the work."""

import ast
import builtins
import re
from collections.abc import Sequence

from bugyard_shared.sandbox.answers.asides import Shown, is_aside, statements_of, without_stubs
from bugyard_shared.sandbox.answers.definitions import (
    DEFINITIONS,
    FUNCTIONS,
    IMPORTS,
    Statement,
    all_bound,
    free_names,
)
from bugyard_shared.sandbox.python_code import Found, find_code, joined, parse, pieces

MAX_TOKENS = 64_000
"""Words and signs that are parsed for one reply. Counting them keeps load out of the verdict."""
_TOO_LONG = f"The reply has over {MAX_TOKENS:,} words and signs of code. Send less."
_JUDGED_PIECES = 64
_QUOTED_BLOCKS, _QUOTED_CHARS = 4, 20_000
"""How far back an excerpt's source is looked for, and how long it may be."""
_TOKEN = re.compile(r"\w+|\S")
_BINDS = re.compile(r"\b(?:def|class|import) |^\w[^=(\n]*+=", re.M)
_SUPPLIERS = (*DEFINITIONS, *IMPORTS, ast.Assign, ast.AnnAssign)
_BUILTINS = frozenset(dir(builtins))


class Reply:
    """The `texts` are those of `wrappings.answers`, and `revised` is what its diff gives."""

    def __init__(self, texts: Sequence[str], name: str, shown: Shown, revised: str | None) -> None:
        self._name, self._shown, self._revised = name, shown, revised
        self._blocks, self._whole = texts[:-1], texts[-1]
        self._is_long = sum(map(len, texts)) > MAX_TOKENS
        self._room = MAX_TOKENS
        self._code: dict[str, Found] = {}
        rivals = [text for text in self._blocks if _BINDS.search(text)] or [self._whole]
        is_all = rivals[0].count("def ") == self._whole.count("def ")
        # As in most replies, so that there is nothing to compare the answer with.
        self._is_alone = len(rivals) == 1 and is_all and not revised

    def answer(self) -> Found | None:
        """The last block that defines the entry, with what it needs from the other blocks."""
        entry = find_code(self._blocks, self._name, self._read)
        if entry and (entry.tree is None or self._is_alone):
            return entry
        whole = [] if entry else [self._bare()]
        bare = find_code(whole, self._name, self._read)
        if bare and bare.tree:
            return bare
        if not entry and self._revised:
            entry = parse(self._revised)
        if entry and entry.tree is None:
            return entry
        found = self._with_others(entry, self._blocks) or self._with_others(None, whole)
        return found or self._last_aside([*self._blocks, *whole])

    def _bare(self) -> str:
        """All of the reply or, if that is too long, the part around its last definition."""
        text = self._whole
        if not self._is_long or _tokens(text) <= self._room:
            return text
        middle, reach = text.rfind(f"def {self._name}("), max(self._room // 2, 0)
        start, end = max(middle - reach, 0), max(middle + reach, 0)
        chunks = re.split(r"\n(?=\w)", text[start:end])
        return "\n".join(chunks[start > 0 : len(chunks) - (end < len(text))])

    def _read(self, text: str) -> Found:
        """The code in a text, without its prose, its stubs and what is only quoted."""
        if text not in self._code:
            self._room -= _tokens(text) if self._is_long else 0
            self._code[text] = (
                self._offered(text) if self._room >= 0 else Found(text, error=_TOO_LONG)
            )
        return self._code[text]

    def _offered(self, text: str) -> Found:
        found = [without_stubs(piece, self._shown) for piece in pieces(text)]
        if self._is_alone and len(found) == 1:
            return found[0]
        earlier = self._blocks[self._blocks.index(text) + 1 :] if text in self._blocks else []
        earlier = [block for block in earlier[:_QUOTED_BLOCKS] if len(block) < _QUOTED_CHARS]
        late = len(found) - _JUDGED_PIECES
        return joined(
            [
                piece
                for at, piece in enumerate(found)
                if at < late or not is_aside(piece, self._shown, earlier)
            ]
        )

    def _last_aside(self, texts: Sequence[str]) -> Found | None:
        """With nothing else on offer, a stub or the unchanged program is the answer."""
        read = [
            text for text in texts if text in self._code and self._code[text].error != _TOO_LONG
        ]
        refused = (self._code[text] for text in texts if text in self._code and text not in read)
        return find_code(read, self._name) or next(refused, None)

    def _with_others(self, entry: Found | None, texts: Sequence[str]) -> Found | None:
        """A block's own helpers outrank those of other blocks, and those a diff's."""
        if entry is None or entry.source == self._revised:
            found = [*filter(None, [entry]), *self._helpers(texts, set())]
        else:
            found = [*self._helpers(texts, all_bound(statements_of(entry))), entry]
        answer = self._with_missing_names(joined(found), texts)
        return answer if answer.source else None

    def _helpers(self, texts: Sequence[str], taken: set[str]) -> list[Found]:
        """The last version of each shown helper not yet `taken`, from blocks without the entry."""
        found: list[Found] = []
        for helper in self._shown.defined:
            if helper in taken or helper == self._name:
                continue
            for text in texts:
                block = find_code([text], helper, self._read)
                if block and block.tree and not find_code([text], self._name, self._read):
                    found.insert(0, block)
                    taken = taken | all_bound(statements_of(block))
                    break
        return found

    def _with_missing_names(self, answer: Found, texts: Sequence[str]) -> Found:
        """Add the last definition of each name that the program reads and the answer lacks."""
        body = statements_of(answer)
        known = all_bound(body) | _BUILTINS
        missing = {self._name, *(name for each in body for name in free_names(each))} - known
        if not missing:
            return answer
        offered = self._suppliers(texts)
        new = {name: each for each in offered for name in each.binds if name != self._name}
        latest = {name: each for each in self._shown.body for name in each.binds} | new
        taken = set[ast.stmt]()
        while wanted := (missing - known) & latest.keys():
            known |= wanted
            taken.update(latest[name].node for name in wanted)
            missing = {
                used for each in {latest[name] for name in wanted} for used in free_names(each)
            }
        supplied = [each for each in offered if each.node in taken]
        return _around(answer, body, supplied) if supplied else answer

    def _suppliers(self, texts: Sequence[str]) -> list[Statement]:
        """The statements that bind a name otherwise than the shown program does, in order."""
        found = [statements_of(self._read(text)) for text in texts]
        offered = (it for body in reversed(found) for it in body if isinstance(it.node, _SUPPLIERS))
        return [each for each in offered if not self._shown.has(each)]


def _around(answer: Found, body: list[Statement], supplied: list[Statement]) -> Found:
    """The answer with statements before it, or after it if they need it when they are run."""
    imports = [each for each in body if isinstance(each.node, IMPORTS)]
    late, needed = all_bound(body) - all_bound(imports), set[str]()
    before, after = list[Statement](), list[Statement]()
    for each in supplied:
        reads = set() if isinstance(each.node, FUNCTIONS) else free_names(each)
        is_late = not reads.isdisjoint(late)
        (after if is_late else before).append(each)
        late |= each.binds if is_late else set()
        needed |= set() if is_late else each.uses
    before[:0] = [each for each in imports if each.binds & needed]
    return joined([_written(before), answer, _written(after)])


def _written(body: list[Statement]) -> Found:
    return parse(ast.unparse(ast.Module([each.node for each in body], [])))


def _tokens(text: str) -> int:
    return _TOKEN.subn("", text)[1]
