"""Playing a run's episodes, several at a time, until they are done or nothing gets through."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable

from bugyard.evaluation.results import Episode, Interruption, Slot

_OUTAGES_IN_A_ROW = 8


async def play_all(
    slots: Iterable[Slot],
    play: Callable[[Slot], Awaitable[Episode]],
    keep: Callable[[Episode], None],
    concurrency: int,
) -> Interruption | None:
    """Give each episode to `keep` as it ends, and return whatever stopped the run early.

    A refusal stops it, and so does a string of outages. Episodes under way still get to finish.
    """
    pending = iter(slots)
    outages = 0
    stop: Interruption | None = None

    async def work() -> None:
        nonlocal outages, stop
        while stop is None and (slot := next(pending, None)):
            episode = await play(slot)
            keep(episode)
            trouble = episode.interruption
            if trouble is None or trouble.cause == "context_overflow":
                outages = 0
                continue
            outages += 1
            if trouble.cause == "refusal" or outages >= _OUTAGES_IN_A_ROW:
                stop = stop or trouble

    try:
        async with asyncio.TaskGroup() as workers:
            for _ in range(concurrency):
                workers.create_task(work())
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
    return stop
