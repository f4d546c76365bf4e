"""A small fourth domain: mend a misspelt word. The gateway has never heard of it.

An answer is the last line of a reply. Some replies stage a fault instead: `fail` is a failure of
ours, and `hold` waits until `released` is set.
"""

import asyncio
import threading
from collections import Counter

from pydantic import BaseModel

from bugyard_shared.contract import Description, Grade, Part, ProblemInfo, TaskInfo, Verdict
from bugyard_shared.domain import DomainSpec
from bugyard_shared.errors import OverloadedError
from bugyard_shared.serving import request_id

WORDS = {
    "train": ["lamp", "frog", "milk", "rope", "sand", "wolf"],
    "validation": ["bird"],
    "test": ["cake", "drum"],
}


class Slip(BaseModel):
    position: int


class Fields(BaseModel):
    misspelt: str
    hint: str | None
    slips: list[Slip]


class Spelling:
    def __init__(self, name="spelling", task="mend_word", version="1", words=WORDS, fields=Fields):
        self.name, self.task, self.version, self.words = name, task, version, words
        self.spec = DomainSpec(name, "string", fields, lambda sandbox, packs: self)
        self.calls = Counter()
        self.request_ids = []
        self.released = threading.Event()

    def tasks(self):
        about = {"description": "Mend a word.", "scoring": "Right letters.", "max_steps": 3}
        names = {"task_id": self.task, "domain": self.name, "version": self.version}
        return [TaskInfo(**about, **names, bonus_weight=0.1)]

    def problems(self):
        return [
            ProblemInfo(
                problem_id=f"{self.task}/{word}",
                task_id=self.task,
                split=split,
                difficulty="easy" if word < "m" else "hard",
                category="animal" if word in ("frog", "wolf", "bird") else "thing",
                source=word,
            )
            for split, words in self.words.items()
            for word in words
        ]

    async def describe(self, problem_id, *, hints):
        self.calls["describe"] += 1
        misspelt = _word(problem_id)[0] + "???"
        fields = {"misspelt": misspelt, "hint": "A noun." if hints else None, "slips": []}
        prompt = f"Mend {misspelt}."
        return Description(prompt=prompt, fields=fields, starter=misspelt, baseline_progress=0.25)

    async def grade(self, problem_id, content, *, explain):
        self.calls["grade"] += 1
        self.request_ids.append(request_id.get())
        await self._stage_fault(content)
        if not content.strip():
            return Grade.weighted(Verdict.NO_ANSWER, letters=Part(1, 0))
        word, answer = _word(problem_id), content.strip().splitlines()[-1]
        slips = [{"position": at} for at in range(4) if answer[at : at + 1] != word[at]]
        share = 1 - len(slips) / 4
        grade = Grade.weighted(Verdict.WRONG if slips else Verdict.OK, letters=Part(1, share))
        told = {"answer": answer, "feedback": f"{len(slips)} slips.", "fields": {"slips": slips}}
        return grade.model_copy(update={"progress": share, **told})

    async def probe(self, problem_id, content, *, current):
        if content == "flood":
            return "x" * 4000
        return f"You asked {content} about {current}."

    async def solution(self, problem_id):
        return _word(problem_id)

    async def _stage_fault(self, content):
        if content == "fail":
            raise OverloadedError("The queue is full.")
        while content.startswith("hold") and not self.released.is_set():
            try:
                await asyncio.sleep(0.01)
            except asyncio.CancelledError:
                self.calls["cancelled"] += 1
                raise


def _word(problem_id):
    return problem_id.partition("/")[2]
