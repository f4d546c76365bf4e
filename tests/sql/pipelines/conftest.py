import json

import pytest

from bugyard_shared.contract import CallRequest
from bugyard_shared.workspace.turns import take_turn


@pytest.fixture(scope="session")
def call(sql):
    """Makes one call on a problem whose workspace has some files written first."""

    async def make(problem_id, tool, files=None, **arguments):
        problem, saved = await sql.workspace(problem_id), ""
        edits = [("edit", {"path": p, "old": "", "new": text}) for p, text in (files or {}).items()]
        for name, given in [*edits, (tool, arguments)]:
            content = json.dumps({"name": name, "arguments": given})
            request = CallRequest(
                problem_id=problem_id, action="tool", content=content, workspace=saved
            )
            reply = await take_turn(problem, request, sql.sandbox)
            saved = reply.workspace
        return reply.output

    return make
