"""Replay operations on a message queue with a visibility timeout.

Each operation is `(time, action, body)`, and times never decrease. `"send"` adds a visible
message, unless one with that body is still in the queue. `"ack"` removes the message with that
body, but only while it is hidden. `"poll"` ignores `body`. It first moves to the dead letters
every visible message that has already been delivered `max_tries` times, in order of sending. It
then delivers the visible message that was sent first, hiding it until `time + timeout`, the moment
at which it is visible again.

Return `(deliveries, dead)`: for each poll, `(body, delivery_number)` counting from 1 for each
message sent, or None if nothing was visible; and the bodies of the dead letters in order.
"""

from itertools import accumulate
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


class Message:
    def __init__(self, body: str, now: int) -> None:
        self.body = body
        self.visible_at = now
        self.tries = 0


class Queue:
    def __init__(self, timeout: int, max_tries: int) -> None:
        self.timeout = timeout
        self.max_tries = max_tries
        self.messages: dict[str, Message] = {}
        self.dead: list[str] = []

    def send(self, body: str, now: int) -> None:
        if body not in self.messages:
            self.messages[body] = Message(body, now)

    def ack(self, body: str, now: int) -> None:
        message = self.messages.get(body)
        if message is not None and now < message.visible_at:
            del self.messages[body]

    def visible(self, now: int) -> list[Message]:
        return [message for message in self.messages.values() if message.visible_at <= now]

    def poll(self, now: int) -> tuple[str, int] | None:
        for message in self.visible(now):
            if message.tries >= self.max_tries:
                self.dead.append(message.body)
                del self.messages[message.body]
        ready = self.visible(now)
        if not ready:
            return None
        first = ready[0]
        first.tries += 1
        first.visible_at = now + self.timeout
        return first.body, first.tries


def queue_redeliveries(
    operations: list[tuple[int, str, str]], timeout: int, max_tries: int
) -> tuple[list[tuple[str, int] | None], list[str]]:
    queue = Queue(timeout, max_tries)
    deliveries = []
    for time, action, body in operations:
        if action == "send":
            queue.send(body, time)
        elif action == "ack":
            queue.ack(body, time)
        else:
            deliveries.append(queue.poll(time))
    return deliveries, queue.dead


def make_input(rng: Random) -> tuple[Any, ...]:
    actions = [
        "send",
        *rng.choices(["send", "poll", "ack"], [2, 4, 2], k=rng.randint(5, 9)),
        "poll",
    ]
    times = accumulate(rng.choices([0, 1, 1, 2], k=len(actions)))
    operations = [
        (time, action, "" if action == "poll" else rng.choice("aab"))
        for time, action in zip(times, actions, strict=True)
    ]
    return operations, rng.randint(1, 3), rng.choice([1, 2, 2, 3])


PROGRAM = Program(
    entry=queue_redeliveries,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "first.visible_at = now + self.timeout",
            "first.visible_at += self.timeout",
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "for message in self.visible(now):",
            "for message in list(self.messages.values()):",
        ),
        Bug(
            Category.MISSING_EDGE_CASE,
            "        if body not in self.messages:\n            self",
            "        self",
        ),
    ],
)
