"""What `bugyard eval` does: resume or start a result file, play what it lacks, and sum it up."""

import asyncio
import json
from dataclasses import asdict
from pathlib import Path

from bugyard.evaluation.display import print_summary, progress_of, say
from bugyard.evaluation.job import Job
from bugyard.evaluation.journal import Journal, default_path, open_journal, smaller_runs
from bugyard.evaluation.results import Episode, Header, Interruption
from bugyard.evaluation.runner import play_all
from bugyard.evaluation.summary import summarise


def evaluate(job: Job, out: Path | None, *, as_json: bool) -> int:
    """Run the job. The exit code is 0 if every episode is scored, 2 for a refusal, and else 1."""
    try:
        with job.server() as url:
            journal, stop = asyncio.run(_play(job, url, out))
    except KeyboardInterrupt:
        say("Stopped. Finished episodes are kept, and the same command resumes.")
        return 130
    summary = summarise(journal.run)
    if as_json:
        print(json.dumps({"path": str(journal.path)} | asdict(summary), indent=2))
    print_summary(summary, stderr=as_json)
    if stop and not any(stop.message in note for note in summary.notes):
        say(stop.message)
    if summary.scored == summary.planned:
        say(f"Done. For plots and transcripts: bugyard report {journal.path}")
        return 0
    say(
        f"{summary.scored} of {summary.planned} episodes are scored and kept in {journal.path}. "
        "The same command plays the rest."
    )
    return 2 if stop and stop.cause == "refusal" else 1


async def _play(job: Job, url: str, out: Path | None) -> tuple[Journal, Interruption | None]:
    async with job.prepare(url) as player:
        with open_journal(out or default_path(player.header), player.header) as journal:
            if out is None:
                _take_over(journal, player.header)
            pending, done = journal.run.pending(), len(journal.run.scored())
            _announce(journal, player.header, done, len(pending))
            with progress_of(done, done + len(pending)) as count:

                def keep(episode: Episode) -> None:
                    journal.add(episode)
                    count(episode)

                return journal, await play_all(pending, player.play, keep, job.concurrency)


def _take_over(journal: Journal, wanted: Header) -> None:
    """A larger run has another default name, so it copies what smaller ones have scored."""
    for path, run in smaller_runs(journal.path, wanted):
        missing = set(journal.run.pending())
        if scored := [episode for episode in run.scored() if episode.slot in missing]:
            say(f"Taking {len(scored)} scored episodes from {path}.")
            journal.add(*scored)


def _announce(journal: Journal, wanted: Header, done: int, left: int) -> None:
    if done:
        say(f"Resuming {journal.path}: {done} episodes scored, {left} to play.")
    else:
        say(f"Writing {journal.path}: {left} to play.")
    if (began := journal.run.header.endpoint) != wanted.endpoint:
        say(f"This run began at {began}. Make sure that {wanted.endpoint} serves the same model.")
