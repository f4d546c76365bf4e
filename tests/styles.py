"""Ways in which models wrap an answer, for the tests of all three domains."""

import difflib
import json
import textwrap
from typing import NamedTuple

from hypothesis import strategies as st

from bugyard_shared.text import fenced


class Material(NamedTuple):
    """`asides` are texts that models put after a fix, and that are no answer by their form."""

    language: str
    broken: str
    fix: str
    wrong: str
    asides: tuple[str, ...]

    def block(self, code):
        return fenced(code, self.language)

    def diff(self, code, names=("a/mine", "b/mine")):
        lines = difflib.unified_diff(
            self.broken.splitlines(), code.splitlines(), *names, lineterm=""
        )
        return "\n".join(lines)


def quoted(text, mark="> "):
    return textwrap.indent(text, mark, lambda _: True)


FRAMES = {
    "bare": lambda m, code: code,
    "fenced": lambda m, code: f"One line was off.\n\n{m.block(code)}",
    "without a language": lambda m, code: f"~~~\n{code}\n~~~",
    "in a list": lambda m, code: f"1. Use this:\n{textwrap.indent(m.block(code), '   ')}",
    "indented": lambda m, code: f"Use this:\n\n{textwrap.indent(code, '    ')}",
    "never opened": lambda m, code: f"{code}\n```\nI hope it helps you.",
    "tags in a sentence": lambda m, code: f"That's it: <answer>{code}</answer> Good luck with it.",
    "tags of its language": lambda m, code: f"<{m.language}>\n{code}\n</{m.language}>",
    "nested tags": lambda m, code: f"<final_answer><code>{code}</code></final_answer>",
    "tags around a fence": lambda m, code: f"So: <answer>{m.block(code)}</answer> is my reply.",
    "a box": lambda m, code: f"So <|begin_of_box|>{code}<|end_of_box|>",
    "json": lambda m, code: json.dumps({"answer": code, "explanation": "Select less from it."}),
    "fenced json": lambda m, code: fenced(json.dumps({"r": {"fixed": code}}, indent=2), "json"),
    "json lines": lambda m, code: "Result:\n" + json.dumps({"code": code.split("\n")}),
    "a fence in json": lambda m, code: json.dumps({"content": m.block(code)}),
    "a quoted fence": lambda m, code: f"As follows:\n{quoted(m.block(code))}",
    "a loosely quoted fence": lambda m, code: textwrap.indent(m.block(code), "> > "),
    "a quotation": lambda m, code: f"As follows:\n\n{quoted(code)}",
    "a diff": lambda m, code: fenced(m.diff(code), "diff"),
    "a bare diff": lambda m, code: m.diff(code, ("old", "/tmp/new")),
    "a diff in json": lambda m, code: json.dumps({"patch": m.diff(code)}),
}
THOUGHTS = {
    "none": "{said}",
    "think": "<think>\n{thought}\n</think>\n{said}",
    "opened by the template": "{thought}\n</think>\n\n{said}",
    "mistral": "[THINK]{thought}[/THINK]{said}",
    "mistral, opened by the template": "{thought}\n[/THINK]\n{said}",
    "kimi": "◁think▷{thought}◁/think▷{said}",
    "channels": "<|channel|>analysis<|message|>{thought}<|end|>"
    "<|start|>assistant<|channel|>final<|message|>{said}",
    "channels, opened by the template": "{thought}<|end|>"
    "<|start|>assistant<|channel|>final<|message|>{said}",
    "channels without their tokens": "analysisWe try one.\n{thought}assistantfinal{said}",
}
UNENDED_THOUGHTS = [
    "<think>{thought}",
    "[THINK]{thought}",
    "<s>[THINK]{thought}</s>",
    "<|channel|>analysis<|message|>{thought}",
    "<|start|>assistant<|channel|>analysis<|message|>{thought}<|end|>",
    "analysisWe try one.\n{thought}",
]
ENDINGS = [
    *("", "<|im_end|>", "<|im_end|>\n<|endoftext|><|endoftext|>", "<|eot_id|>", " </s>"),
    *("<end_of_turn>\n", "<｜end▁of▁sentence｜>", "<|return|>", "<eos><pad><pad>"),
    "\n<|im_end|>\n<|im_start|>user\nAnd now?\n{draft}",
]


@st.composite
def replies(draw, material, answer, other):
    """`answer` in a combination of styles, with `other` wherever a draft may stand."""
    frame, draft = draw(st.sampled_from(sorted(FRAMES))), material.block(other)
    said = [FRAMES[frame](material, answer)]
    if frame in ("fenced", "a quoted fence", "fenced json", "nested tags") and draw(st.booleans()):
        said.insert(0, f"At first I had this:\n{draft}\nIt needs more work.")
    elif frame != "never opened" and draw(st.booleans()):
        said.insert(0, f"You gave me this:\n{material.block(material.broken)}")
    asides = draw(st.lists(st.sampled_from(material.asides), max_size=2))
    said += [f"By the way:\n{material.block(aside)}" for aside in asides]
    thoughts = draw(st.sampled_from(sorted(THOUGHTS.values())))
    reply = thoughts.format(thought=f"Maybe:\n{draft}\nOr not.", said="\n\n".join(said))
    reply += draw(st.sampled_from(ENDINGS)).format(draft=draft)
    return reply.replace("\n", draw(st.sampled_from(["\n", "\r\n"])))
