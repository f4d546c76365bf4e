"""The stored pack of `examples/pantry`, and playing it through a service."""

import json
from pathlib import Path

from bugyard_shared.contract import CallRequest

PACK = Path(__file__).with_name("stored_pack")
PANTRY = Path(__file__).parents[3] / "examples" / "pantry"
ROUNDING = "pantry/3b90e18e0c"
"""Level 1: `scale` rounds down."""
THREE_BUGS = "pantry/994cea7996"
"""Level 4: that bug, food that spoils a day early, and a meal that is not all or nothing."""
ROUND_UP = {
    "path": "pantry/amounts.py",
    "old": "amount * wanted // servings",
    "new": "-(-amount * wanted // servings)",
}
KEEP_A_DAY = {"path": "pantry/stock.py", "old": "last_day > day", "new": "last_day >= day"}


class Player:
    def __init__(self, service, problem_id=ROUNDING, calls=40):
        self.service, self.problem_id, self.calls_left, self.saved = service, problem_id, calls, ""

    async def act(self, action, content):
        self.reply = await self.service.call(
            CallRequest(
                problem_id=self.problem_id,
                calls_left=self.calls_left,
                workspace=self.saved,
                action=action,
                content=content,
            )
        )
        self.saved = self.reply.workspace
        self.calls_left -= self.reply.grade is None
        return self.reply

    async def call(self, tool, **arguments):
        return (await self.act("tool", json.dumps({"name": tool, "arguments": arguments}))).output

    async def grade(self, *edits):
        for edit in edits:
            assert (await self.call("edit", **edit)).startswith(("Edited", "Created"))
        return (await self.act("noop", "")).grade


def at_the_end(code):
    """An edit that adds code to the module with the rounding bug."""
    last = "    return amount * wanted // servings\n"
    return {"path": "pantry/amounts.py", "old": last, "new": f"{last}{code}\n"}
