"""Schedule packets from several flows by deficit round robin.

`flows` is a list of `(quantum, sizes)`: a positive allowance per round, and the flow's queued
packet sizes, first to last. In each round, numbered from 1, every flow that still has packets is
visited in list order. It adds its quantum to its credit (at first 0) and sends packets from the
front for as long as the next one fits in its credit, paying each one's size. Unused credit carries
over. A packet larger than `mtu` is discarded before the first round. Return `(round, flow_index,
size)` for each packet sent, in order.
"""

from collections import deque
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def drain(queue: deque[int], credit: int) -> list[int]:
    sent = []
    while queue and queue[0] <= credit:
        credit -= queue[0]
        sent.append(queue.popleft())
    return sent


def deficit_send_order(flows: list[tuple[int, list[int]]], mtu: int) -> list[tuple[int, int, int]]:
    queues = [deque(size for size in sizes if size <= mtu) for _, sizes in flows]
    credits = [0] * len(flows)
    log: list[tuple[int, int, int]] = []
    turn = 0
    while any(queues):
        turn += 1
        for index, queue in enumerate(queues):
            credits[index] += flows[index][0]
            sent = drain(queue, credits[index])
            credits[index] -= sum(sent)
            log.extend((turn, index, size) for size in sent)
    return log


def make_input(rng: Random) -> tuple[Any, ...]:
    return [
        (rng.randint(1, 6), rng.choices([1, 1, 2, 3, 4, 5, 6, 7], k=rng.randint(0, 5)))
        for _ in range(rng.choice([0, 1, 2, 2, 3, 3, 3, 4]))
    ], rng.randint(4, 7)


PROGRAM = Program(
    entry=deficit_send_order,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "credits[index] -= sum(sent)", "credits[index] -= len(sent)"),
        Bug(Category.MISSING_EDGE_CASE, "while any(queues):", "while queues and all(queues):"),
        Bug(Category.MISSING_EDGE_CASE, "        credit -= queue[0]\n", ""),
    ],
)
