"""From an incident to a problem: its specification, its shown lines and its hidden ones."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle, islice

from bugyard_logs.bank.damage import Damage, damages
from bugyard_logs.bank.incidents import Incident, notation_of
from bugyard_logs.bank.lines import LineWriter, drifted_variants
from bugyard_logs.bank.parsers import broken_parser, reference_parser
from bugyard_logs.bank.problem import Case, Problem
from bugyard_logs.bank.scene import Scene
from bugyard_shared.seeding import rng_for, stable_hash

UNDRIFTED, DRIFTED, MALFORMED = 70, 105, 30
"""How many of the hidden lines are of each sort."""
_SPARE_ROUNDS, _DRAWS_FOR_AN_EXAMPLE = 3, 8
Writer = Callable[[Scene], Case]


def build(incident: Incident) -> Problem:
    """The problem, with its hidden lines and its reference still to be made on demand."""
    kinds = damages(incident)
    old = LineWriter(incident).case
    drifted = [LineWriter(incident, drifts).case for drifts in drifted_variants(incident)]
    damaged: list[Writer] = [partial(_malformed_case, incident, kind) for kind in kinds]
    scene, seen = _scene(incident, "shown"), set[str]()
    examples = [partial(_with_a_null, old), *(partial(_fullest, it) for it in drifted)]
    sample = _fresh([*examples, *damaged], scene, seen)
    spare = _fresh([*drifted, old] * _SPARE_ROUNDS + damaged, scene, seen)

    def hidden() -> list[Case]:
        writers: list[Writer] = [old] * UNDRIFTED
        writers += [*islice(cycle(drifted), DRIFTED), *islice(cycle(damaged), MALFORMED)]
        rng_for(incident.problem_id, "order").shuffle(writers)
        return _fresh(writers, _scene(incident, "hidden"), set(seen))

    return Problem(
        story=(
            f"The parser for the logs of `{incident.source.name}` ({incident.format.title}) worked "
            "until something changed upstream. Now it crashes or loses data. Repair it so that it "
            "reads the new lines as well as the old ones, which still arrive."
        ),
        output_spec=_output_spec(incident, kinds),
        parser=broken_parser(incident),
        sample=sample,
        spare=spare,
        make_hidden=hidden,
        make_reference=partial(reference_parser, incident),
        broken_accuracy=UNDRIFTED / (UNDRIFTED + DRIFTED),
    )


def _scene(incident: Incident, purpose: str) -> Scene:
    source, first_day = incident.source, stable_hash(incident.problem_id, "day")
    return Scene(source.name, source.nouns, first_day, rng_for(incident.problem_id, purpose))


def _with_a_null(write: Writer, scene: Scene) -> Case:
    """The old format's example lacks an optional value, if it can, since hidden lines do."""
    draws = (write(scene) for _ in range(3 * _DRAWS_FOR_AN_EXAMPLE))
    return next(filter(_nulls, draws), None) or write(scene)


def _fullest(write: Writer, scene: Scene) -> Case:
    """A drift's example should have its optional values, so that it shows where they are."""
    cases = [write(scene)]
    while len(cases) < _DRAWS_FOR_AN_EXAMPLE and _nulls(cases[-1]):
        cases.append(write(scene))
    return min(cases, key=_nulls)


def _nulls(case: Case) -> int:
    return [*(case.expected or {}).values()].count(None)


def _malformed_case(incident: Incident, damage: Damage, scene: Scene) -> Case:
    return Case(damage.write(scene), incident.malformed, malformed=True)


def _fresh(writers: Sequence[Writer], scene: Scene, seen: set[str]) -> list[Case]:
    """A case from each writer, with a line that is not yet in `seen`."""
    cases = []
    for write in writers:
        while (case := write(scene)).line in seen:
            pass
        seen.add(case.line)
        cases.append(case)
    return cases


def _output_spec(incident: Incident, kinds: Sequence[Damage]) -> str:
    keys = [
        f"- {key}: {_clauses(form.spec, *_notes(incident, role))}"
        for role, (key, form) in incident.outputs.items()
    ]
    layouts = filter(None, (incident.source.layout, incident.newcomer))
    notes = [it.note for it in layouts] + [drift.note for drift in incident.drifts]
    return "\n".join(
        [
            "Return a dict with exactly these keys, and ignore anything else in a line:",
            *keys,
            *dict.fromkeys(filter(None, notes)),
            f"Return exactly {incident.malformed!r} for a malformed line. A line is malformed if "
            f"{', if '.join(kind.rule for kind in kinds[:-1])}, or if {kinds[-1].rule}.",
        ]
    )


def _clauses(*notes: str) -> str:
    """The notes joined, with each clause once."""
    return "; ".join(dict.fromkeys(it for note in notes for it in note.split("; ") if it))


def _notes(incident: Incident, role: str) -> Iterator[str]:
    yield notation_of(incident.source.layout, role).note
    yield from (d.notation.note for d in incident.drifts if d.notation and d.role == role)
    if newcomer := incident.newcomer:
        absent = "None in a format that does not have it"
        yield notation_of(newcomer, role).note if role in newcomer.roles else absent
