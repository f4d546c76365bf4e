"""A query's text, read just far enough to bind its parameters in whatever style they come."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product

MAX_BINDINGS = 200
_MAX_ASSIGNMENTS = 20_000
_TOKEN = re.compile(
    r"""(?P<comment>--[^\n]*|/\*.*?(?:\*/|\Z))
    |(?P<quoted>'[^']*'?|"[^"]*"?|`[^`]*`?|\[[^\]]*\]?)
    |(?P<cast>::\w*)
    |(?P<slot>\?\d*|(?<![\w$])[:@$]\w+|:\w+|%\(\w+\)s|(?<![\w)])%s(?![\w.(]))
    |(?P<order>\bORDER\s+BY\b)
    |(?P<open>\(\s*(?:SELECT|WITH)\b|\()
    |(?P<close>\))
    |(?P<end>;)""",
    re.I | re.S | re.X,
)
_FIELD = re.compile(r"\{(\w+)\}")

Binding = dict[str, str]
"""The parameter that each slot takes, for slots whose own name does not say."""


class Template:
    """A query cut at its placeholders. `{name}` is a field that the caller formats into it."""

    def __init__(self, sql: str, names: Sequence[str]) -> None:
        self.names = names
        self.slots: list[str] = []
        self.orders_subquery = False
        self._texts = [""]
        self._scan(sql)
        self.bare = " ".join(self._texts).strip()
        self.fields = sorted({name for name in _FIELD.findall(self.bare) if name in names})

    def _scan(self, sql: str) -> None:
        position, subqueries = 0, []
        for token in _TOKEN.finditer(sql):
            kind, text = token.lastgroup, token[0]
            if kind in ("comment", "slot"):
                self._texts[-1] += sql[position : token.start()] + " "
                position = token.end()
            if kind == "slot":
                self._add_slot(text)
            elif kind == "open":
                subqueries.append(text != "(")
            elif kind == "close":
                del subqueries[-1:]
            elif kind == "order" and subqueries[-1:] == [True]:
                self.orders_subquery = True
        self._texts[-1] = (self._texts[-1] + sql[position:]).rstrip("; \t\n")

    def _add_slot(self, text: str) -> None:
        name = text[2:-2] if text.startswith("%(") else text[1:]
        self.slots.append(f"#{len(self.slots)}" if text in ("?", "%s") else name)
        self._texts.append(" ")

    def bindings(self, usual: Sequence[str]) -> list[Binding]:
        """Ways to give parameters to the unnamed slots, likeliest first; none if there is none.

        The calling code is not part of an answer, so it may pass the values in any order.
        `usual` is the order in which the reference takes them.
        """
        unnamed = [slot for slot in dict.fromkeys(self.slots) if slot not in self.names]
        if all(slot.isdecimal() for slot in unnamed):
            unnamed.sort(key=lambda slot: (len(slot), slot))
        orders = dict.fromkeys(self._orders(len(unnamed), usual))
        return [dict(zip(unnamed, order, strict=True)) for order in orders][:MAX_BINDINGS]

    def _orders(self, count: int, usual: Sequence[str]) -> Iterator[tuple[str, ...]]:
        unused = [name for name in self.names if name not in (*self.slots, *self.fields)]
        yield from (tuple(order) for order in (unused, usual) if len(order) == count)
        for order in islice(product(self.names, repeat=count), _MAX_ASSIGNMENTS):
            if len(set(order).intersection(unused)) == min(count, len(unused)):
                yield order

    def text(self, binding: Binding, values: Mapping[str, object], *, escape: bool) -> str:
        """The query with `:name` in every slot, and the values formatted into its fields."""
        texts = self._texts
        for name in self.fields:
            value = str(values[name]).replace("'", "''") if escape else str(values[name])
            texts = [text.replace(f"{{{name}}}", value) for text in texts]
        slots = [f":{binding.get(slot, slot)}" for slot in self.slots]
        return "".join(text + slot for text, slot in zip(texts, [*slots, ""], strict=True))

    @property
    def is_several(self) -> bool:
        return any(token.lastgroup == "end" for token in _TOKEN.finditer(self.bare))
