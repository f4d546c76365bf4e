"""Taking a model's reasoning and its chat template's tokens out of a reply, in linear time."""

import json
import re
from itertools import islice

_THOUGHT = r"(?:(?:seed:)?think|thinking|thought|reasoning)"
_OPEN = (
    rf"(?:<{_THOUGHT}>|(?-i:\[THINK\])|◁think▷|<\|(?:start_thinking|begin_of_thought)\|>"
    r"|<\|channel>thought)"
)
_CLOSE = (
    rf"(?:</{_THOUGHT}>|(?-i:\[/THINK\])|◁/think▷|<\|(?:end_thinking|end_of_thought)\|>"
    r"|<channel\|>)"
)
_HINTS = ("think", "thought", "reasoning", "<channel|>")
# A tag counts at the edge of a line, where models put it, so one in a string literal does not.
_OPENS = re.compile(rf"^[ \t]*+{_OPEN}", re.I | re.M)
_CLOSES = re.compile(
    rf"^[ \t]*+{_CLOSE}|{_CLOSE}(?=[ \t]*+(?:$|```|~~~))|(?<=[.!?]){_CLOSE}", re.I | re.M
)
_ANY_OPEN, _ANY_CLOSE = re.compile(_OPEN, re.I), re.compile(_CLOSE, re.I)

_CHANNEL = re.compile(
    r"(?P<start>(?:<\|end\|>\s{0,9}+)?<\|start\|>assistant[^<\n]{0,80}+|<\|end\|>)?"
    r"<\|channel\|>(?P<channel>\w++)(?:[^<\n]|<\|constrain\|>){0,120}+<\|message\|>"
)
_RECIPIENT = re.compile(r"\bto=functions\.(\w+)")
# What is left of the channels when a server decodes them without special tokens.
_BARE_ANALYSIS = re.compile(r"analysis(?=[A-Z][a-z']* [a-z])|analysis(?=.*assistantfinal)", re.S)

_START = re.compile(
    r"(?:\s*+(?:<s>|<bos>|<\|im_start\|>assistant|<start_of_turn>model"
    r"|<\|start_header_id\|>assistant<\|end_header_id\|>|"
    r"<[|｜](?:assistant|begin.of.(?:text|sentence))[|｜]>))++",
    re.I,
)
_TOKEN = re.compile(
    r"<[|｜][^<>\s]{1,40}[|｜]>|</s>|<(?:seed:)?eos>|<pad>|<end_of_turn>|<turn\|>|\[EOS\]"
)
_TOKEN_CHARS = 44
_END_OF_TURN = re.compile(
    r"(?:<[|｜](?:im_end|end.?of.?(?:text|sentence|turn\w{0,9})|eo[tm](?:_id)?|end|return|call)[|｜]>"
    r"|<end_of_turn>)(?![ ,.;:)'\"`])",
    re.I,
)
_CLOSED_QUOTE = re.compile(r"(?<=\w)'(?:s|t|m|d|ll|re|ve)\b|\"[^\"]*+\"|'[^']*+'|`[^`]*+`")
_OPEN_QUOTE = re.compile(r"""["'`]|(?<!#)# |-- """)
_LOOK_BACK, _MOST_TOKENS = 200, 64


def without_reasoning(text: str) -> str:
    """What a reply with LF line ends says aloud in its turn. Reasoning that never ends is cut."""
    if "<|message|>" in text:
        text = _from_channels(text)
    elif _BARE_ANALYSIS.match(text):
        text = text.partition("assistantfinal")[2]
    if start := _START.match(text):
        text = text[start.end() :]
    if any(map(text.lower().__contains__, _HINTS)):
        text = _without_thoughts(text)
    return _one_turn(text)


def is_quoted(text: str, position: int) -> bool:
    """Whether `position` seems to be in a string, a comment or inline code, by its line so far."""
    line = text[max(position - _LOOK_BACK, 0) : position].rpartition("\n")[2]
    return bool(_OPEN_QUOTE.search(_CLOSED_QUOTE.sub("", line.replace("```", ""))))


def _without_thoughts(text: str) -> str:
    kept: list[str] = []
    position = _end_of_unopened_reasoning(text)
    while opening := _OPENS.search(text, position):
        kept.append(text[position : opening.start()])
        closing = _ANY_CLOSE.search(text, opening.end())
        position = closing.end() if closing else len(text)
    return "".join([*kept, text[position:]])


def _end_of_unopened_reasoning(text: str) -> int:
    """Some chat templates put the opening tag in the prompt, so the reply has only the close."""
    closing = _CLOSES.search(text)
    if closing is None or _ANY_OPEN.search(text, 0, closing.start()):
        return 0
    return closing.end()


def _from_channels(text: str) -> str:
    """The messages of gpt-oss's format, apart from its analysis and whatever precedes them."""
    headers: list[re.Match[str]] = []
    lead = len(text) - len(text.lstrip())
    for header in _CHANNEL.finditer(text):
        is_due = headers[-1]["channel"] == "analysis" if headers else header.start() == lead
        is_marked = header["start"] or header["channel"] == "final"
        if is_due or (is_marked and not is_quoted(text, header.start())):
            headers.append(header)
    ends = [*(header.start() for header in headers[1:]), len(text)]
    said = (_message(it, text[it.end() : end]) for it, end in zip(headers, ends, strict=False))
    return "\n".join(filter(None, said)) if headers else text


def _message(header: re.Match[str], body: str) -> str:
    """A message to a function is a tool call, which workspaces read in their own form."""
    if recipient := _RECIPIENT.search(header[0]):
        name, arguments = json.dumps(recipient[1]), _one_turn(body)
        return f'<tool_call>{{"name": {name}, "arguments": {arguments}}}</tool_call>'
    return "" if header["channel"] == "analysis" else body


def _one_turn(text: str) -> str:
    """Without the tokens that end the turn, and whatever a model went on to write after them."""
    if "|>" in text or "｜>" in text or "_turn>" in text:
        for token in islice(_END_OF_TURN.finditer(text), _MOST_TOKENS):
            is_in_docstring = any(text.count(it * 3, 0, token.start()) % 2 for it in "'\"")
            if not (is_in_docstring or is_quoted(text, token.start())):
                text = text[: token.start()]
                break
    return text[: _before_last_tokens(text)]


def _before_last_tokens(text: str) -> int:
    end = len(text)
    while True:
        while end and text[end - 1].isspace():
            end -= 1
        start = max(text.rfind(mark, max(end - _TOKEN_CHARS, 0), end) for mark in "<[")
        if start < 0 or not _TOKEN.fullmatch(text, start, end):
            return end
        end = start
