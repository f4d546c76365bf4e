"""Repeated visits, of which only the first is counted."""

from bugyard_logs.bank.ingest.kind import Kind, Stage, daily

KIND = Kind(
    Stage.RULES,
    11,
    summary="Daily: only the first $event is in any counter.",
    note="Of the $events $where, only each `$account`'s first of a day is in any counter.",
    step=("first_only", daily("so_far[key] += 1\nif so_far[key] > 1:\n    continue")),
    lookalikes=["excluded_events"],
    is_daily=True,
)
