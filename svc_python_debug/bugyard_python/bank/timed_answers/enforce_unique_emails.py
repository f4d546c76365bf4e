"""Right answers to `enforce_unique_emails`."""

import re
from operator import indexOf

Writes = list[tuple[int, str | None]]


def quadratic_in_values(writes: Writes) -> tuple[list[tuple[int, int]], int]:
    emails: dict[int, str] = {}
    holders: dict[str, int] = {}
    rejections = []
    for index, (row, written) in enumerate(writes):
        email = (written or "").strip().lower()
        if email and emails.get(row) != email and email in emails.values():
            rejections.append((index, holders[email]))
        else:
            emails[row], holders[email] = email, row
    return rejections, len(emails)


def quadratic_index(writes: Writes) -> tuple[list[tuple[int, int]], int]:
    emails: dict[int, str] = {}
    taken, rejections = set(), []
    for index, (row, written) in enumerate(writes):
        email = (written or "").strip().lower()
        if email and email in taken and emails.get(row) != email:
            rejections.append((index, list(emails)[indexOf(emails.values(), email)]))
        else:
            taken.discard(emails.get(row, ""))
            taken.add(email)
            emails[row] = email
    return rejections, len(emails)


def efficient_two_dicts(writes: Writes) -> tuple[list[tuple[int, int]], int]:
    emails: dict[int, str] = {}
    holders: dict[str, int] = {}
    rejections = []
    for index, (row, written) in enumerate(writes):
        email = re.sub(r"^ +| +$", "", written or "").lower()
        if email and holders.get(email, row) != row:
            rejections.append((index, holders[email]))
        else:
            holders.pop(emails.get(row, ""), None)
            emails[row], holders[email] = email, row
    return rejections, len(emails)
