"""The visible and the hidden databases of a generated problem."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from random import Random

from bugyard_sql.authoring.pipelines.dealing import Books, Dealer, Slot
from bugyard_sql.authoring.pipelines.fairness import Evidence, UnfairError
from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.levels import Level
from bugyard_sql.authoring.pipelines.plan import Mistake, Plan
from bugyard_sql.authoring.pipelines.records import Facts, Tables
from bugyard_sql.authoring.pipelines.rules import Rule
from bugyard_sql.runtime.connection import Row, image_of, opened

_AIMED_ACCOUNTS, _TRIES, _SEEN = 2, 150, 4


def visible_books(dealer: Dealer, quirks: Sequence[Quirk], level: Level) -> Books:
    rng, months = dealer.rng, dealer.business.months
    sizes = [rng.randint(*level.group) for _ in range(level.accounts * len(months))]
    marks: list[Quirk | None] = [*quirks] * (level.shown_in * 7 // 4 + 1)
    marks += [None] * (sum(sizes) - len(marks))
    rng.shuffle(marks)
    for _ in range(level.accounts):
        account = dealer.account()
        for month in months:
            dealer.fill(account, dealer.slots(month, [marks.pop() for _ in range(sizes.pop())]))
    return dealer.books


def hidden_books(
    dealer: Dealer, plan: Plan, faults: Sequence[Mistake], evidence: Evidence, level: Level
) -> Books:
    """Accounts that set off one quirk or rule and no other fault, and some ordinary ones."""
    missing = [fault for fault in faults if isinstance(fault, Rule)]
    aims: list[Mistake] = [*plan.quirks, *plan.rules]
    for aim in aims * _AIMED_ACCOUNTS:
        if not any(_add_aimed(dealer, aim, missing, evidence) for _ in range(_TRIES)):
            raise UnfairError("a fault cannot be set off by itself")
    for _ in range(1 + level.number):
        account = dealer.account()
        for month in dealer.rng.sample(dealer.business.months, 2):
            odds = [*plan.quirks, *[None] * 4 * len(plan.quirks)] or [None]
            marks = dealer.rng.choices(odds, k=dealer.rng.randint(*level.group))
            slots = dealer.slots(month, marks)
            dealer.fill(account, [slot._replace(accept=evidence.settles) for slot in slots])
    return dealer.books


def _add_aimed(dealer: Dealer, aim: Mistake, missing: Sequence[Rule], evidence: Evidence) -> bool:
    """An account with one record that is aimed at, among others that set off no other fault."""

    def accept(needed: Rule | None, facts: Facts) -> bool:
        acting = evidence.acting(facts)
        is_alone = all(other == aim or other not in missing for other in acting)
        return is_alone and (needed is None or needed in acting) and evidence.settles(facts)

    ordinary = partial(accept, None)
    if isinstance(aim, Quirk):
        slots = dealer.slots(dealer.rng.choice(dealer.business.months), [aim, None])
        return dealer.fill(dealer.account(), [slot._replace(accept=ordinary) for slot in slots])
    # Its day and hour are a visible record's, and an early one's, so that few others precede it.
    seen = min(dealer.rng.choices(evidence.changed(aim), k=_SEEN), key=lambda facts: facts["nth"])
    hour = datetime.fromisoformat(f"{seen['date']} {seen['hour']}")
    at = hour + timedelta(seconds=dealer.rng.randrange(3600))
    last_day = at.day if seen["nth"] > 1 else None
    others = dealer.slots(seen["month"], [None] * max(seen["nth"] - 1, 1), last_day)
    slots = [slot._replace(accept=ordinary) for slot in others]
    slots.append(Slot(at, wanted=aim.conditions, accept=partial(accept, aim)))
    return dealer.fill(dealer.account(aim.conditions), sorted(slots, key=lambda slot: slot.at))


def written_down(books: Books, plan: Plan, rng: Random) -> dict[str, list[Row]]:
    """The rows of each table, by its role. Rows that share their first value are in no order."""
    tables: Tables = defaultdict(list)
    tables["items"] = [item.row() for item in books.items]
    tables["accounts"] = [account.row() for account in books.accounts]
    for record in books.records:
        for table, fields in [(record.table, record.row()), *record.extra]:
            tables[table].append(fields)
    for quirk in plan.quirks:
        if quirk.finish:
            quirk.finish(tables)
    written = {}
    for role, columns in plan.tables.items():
        rows = [tuple([row.get(c.role, c.default) for c in columns]) for row in tables[role]]
        rng.shuffle(rows)
        written[role] = sorted(rows, key=lambda row: row[0])
    return written


def image(ddl: str, plan: Plan, tables: dict[str, list[Row]]) -> bytes:
    with opened() as db:
        db.execute(f"PRAGMA page_size = 1024; BEGIN; {ddl}")
        for role, columns in plan.tables.items():
            marks = ", ".join("?" * len(columns))
            db.executemany(f"INSERT INTO {plan.names[role]} VALUES ({marks})", tables[role])
        db.execute("COMMIT")
        return image_of(db)
