"""A run's scores, overall and by task, level, difficulty and category."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from bugyard.evaluation.estimates import Estimate, estimate, pass_at
from bugyard.evaluation.results import Episode, Incident, Problem, Run
from bugyard_shared.contract import DIFFICULTIES

_USUAL_K = (2, 5, 10, 100)
_GROUPINGS: dict[str, Callable[[Problem], str | None]] = {
    "overall": lambda problem: "all",
    "task": lambda problem: problem.task_id,
    "level": lambda problem: f"{problem.task_id} {problem.level}" if problem.level else None,
    "difficulty": lambda problem: problem.difficulty,
    "category": lambda problem: problem.category,
}
_INCIDENTS: dict[Incident, str] = {
    "cut_off": "had a reply cut off at the token limit, which was graded as it stood. "
    "Raise --max-tokens, or the endpoint's context length",
    "empty_reply": "had an empty reply, which was submitted as it stood",
    "context_overflow": "ended early, with the score so far or the workspace graded as it stood, "
    "on outgrowing the model's context. Lower --max-tokens, or raise the endpoint's context length",
    "out_of_replies": "ended early, with the score so far, after too many calls that could not run",
}


@dataclass
class Tally:
    """The scored episodes of one problem."""

    problem: Problem
    episodes: list[Episode]

    @property
    def source(self) -> tuple[str, str]:
        return self.problem.domain, self.problem.source

    @property
    def score(self) -> float:
        return fmean(episode.score or 0.0 for episode in self.episodes)

    @property
    def solves(self) -> int:
        return sum(episode.solved for episode in self.episodes)

    @property
    def first_attempt(self) -> float:
        return fmean(episode.solved_at_once for episode in self.episodes)

    def pass_at(self, k: int) -> float:
        return pass_at(k, len(self.episodes), self.solves)


@dataclass(frozen=True)
class Group:
    """Some problems' figures, in which every problem with a score weighs the same."""

    by: str
    name: str
    scored: int
    lost: int
    score: Estimate | None
    solve_rate: Estimate | None
    """Of episodes, by any of their attempts."""
    pass_at: dict[int, Estimate | None]
    first_attempt: Estimate | None
    calls: float | None
    """This and the tokens are means for an episode."""
    prompt_tokens: float | None
    completion_tokens: float | None


@dataclass(frozen=True)
class Summary:
    model: str
    planned: int
    scored: int
    lost: int
    groups: list[Group]
    notes: list[str]


def summarise(run: Run) -> Summary:
    tallies = tally(run)
    lost = Counter(episode.problem_id for episode in run.lost())
    samples = run.header.selection.samples
    ks = sorted({k for k in (*_USUAL_K, samples) if 1 < k <= samples})
    groups = [
        _measure(by, name, [tallies[i] for i in ids if i in tallies], sum(lost[i] for i in ids), ks)
        for (by, name), ids in group_problems(run.header.problems).items()
    ]
    planned = len(run.header.problems) * samples
    notes = list(_notes(run, planned))
    return Summary(run.header.agent.model, planned, len(run.scored()), lost.total(), groups, notes)


def tally(run: Run) -> dict[str, Tally]:
    """The problems that have a scored episode, by id."""
    problems = {problem.problem_id: problem for problem in run.header.problems}
    tallies: dict[str, Tally] = {}
    for episode in run.episodes():
        if episode.score is not None:
            own = tallies.setdefault(episode.problem_id, Tally(problems[episode.problem_id], []))
            own.episodes.append(episode)
    return tallies


def group_problems(problems: Sequence[Problem]) -> dict[tuple[str, str], list[str]]:
    """The ids in each group, by (grouping, name), in the order in which tables show them."""
    groups: dict[tuple[str, str], list[str]] = {}
    for by, name_of in _GROUPINGS.items():
        members: dict[str, list[str]] = defaultdict(list)
        for problem in problems:
            if name := name_of(problem):
                members[name].append(problem.problem_id)
        names = list(members) if by == "task" else sorted(members, key=_easiest_first)
        groups |= {(by, name): members[name] for name in names}
    return groups


def _easiest_first(name: str) -> tuple[int, str]:
    return DIFFICULTIES.index(name) if name in DIFFICULTIES else len(DIFFICULTIES), name


def _measure(by: str, name: str, tallies: list[Tally], lost: int, ks: Iterable[int]) -> Group:
    def passing(k: int) -> Estimate | None:
        return estimate((t.source, t.pass_at(k)) for t in tallies if len(t.episodes) >= k)

    return Group(
        by,
        name,
        scored=sum(len(t.episodes) for t in tallies),
        lost=lost,
        score=estimate((t.source, t.score) for t in tallies),
        solve_rate=passing(1),
        pass_at={k: passing(k) for k in ks},
        first_attempt=estimate((t.source, t.first_attempt) for t in tallies),
        calls=_cost(tallies, lambda episode: episode.calls),
        prompt_tokens=_cost(tallies, lambda episode: episode.tokens("prompt_tokens")),
        completion_tokens=_cost(tallies, lambda episode: episode.tokens("completion_tokens")),
    )


def _cost(tallies: list[Tally], count: Callable[[Episode], int | None]) -> float | None:
    known = ([n for n in map(count, t.episodes) if n is not None] for t in tallies)
    means = [fmean(counts) for counts in known if counts]
    return fmean(means) if means else None


def _notes(run: Run, planned: int) -> Iterator[str]:
    losses: dict[str, list[str]] = defaultdict(list)
    for episode in run.lost():
        if episode.interruption:
            losses[episode.interruption.cause].append(episode.interruption.message)
    for messages in losses.values():
        yield f"{_episodes(len(messages))} lost, and in no figure. {messages[0]}"
    if unplayed := planned - len(run.played):
        yield f"{_episodes(unplayed)} of {planned} not played yet."
    if as_text := sum(episode.calling == "text" for episode in run.scored()):
        yield f"{_episodes(as_text)} made calls as text, without the endpoint's own tool calls."
    incidents = Counter(incident for episode in run.scored() for incident in episode.incidents)
    for incident, advice in _INCIDENTS.items():
        if incidents[incident]:
            yield f"{_episodes(incidents[incident])} {advice}."


def _episodes(count: int) -> str:
    return f"{count:,} episode" + "s" * (count != 1)
