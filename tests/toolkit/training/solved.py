"""Built-in problems with their solutions, for scripted models."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import NamedTuple

import pytest

from bugyard.domains import load_bank


class Solved(NamedTuple):
    id: str
    solution: str


bank = cache(load_bank)


def solution_of(problem_id):
    with ThreadPoolExecutor(1) as thread:  # It spares pytest's event loop.
        return thread.submit(asyncio.run, bank().solution(problem_id)).result()


def _first(task_id, level=None):
    problem_id = bank().index.matching(task_id, "train", level=level)[0].problem_id
    return Solved(problem_id, solution_of(problem_id))


@pytest.fixture(scope="session")
def project():
    return _first("fix_project", level=1)


@pytest.fixture(scope="session")
def query():
    return _first("fix_query")


def edits_for(diff):
    """The `edit` calls that do what a unified diff does."""
    made = []
    for section in f"\n{diff}".split("\n--- a/")[1:]:
        for hunk in section.split("\n@@ ")[1:]:
            lines = hunk.removesuffix("\n").split("\n")[1:]
            old, new = ("\n".join(x[1:] for x in lines if x[:1] != mark) for mark in "+-")
            made.append(("edit", {"path": section.partition("\n")[0], "old": old, "new": new}))
    return made
