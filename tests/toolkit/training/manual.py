"""Running the commands of docs/loop.md, against a scripted model."""

import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from threading import Lock

from bugyard.blocking import shared_api, wait
from bugyard.evaluation.plan import choose_problems
from bugyard.evaluation.results import Selection
from tests.toolkit.evaluation.stand_ins import calls, in_turn, says
from tests.toolkit.training.solved import solution_of

ROOT = Path(__file__).parents[3]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


def run(*command, python=sys.executable, **options):
    """With `python`'s folder first on the path."""
    env = options.pop("env", os.environ)
    env = {**env, "PATH": f"{Path(python).parent}:{env['PATH']}"}
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, env=env, **options
    )
    assert done.returncode == 0, done.stderr[-4000:]
    return done.stdout


def every_other_time(server):
    """A model that looks around, and then solves its problem in every second episode."""
    asked, lock = Counter(), Lock()

    def script(request):
        roles = [message["role"] for message in request["messages"]]
        prompt, answer = request["messages"][roles.index("user")]["content"], "No idea."
        look = ("probe", {"content": "SELECT 1"}) if "system" in roles else ("view", {"path": "."})
        with lock:
            if roles.count("assistant") == 1:
                asked[prompt] += 1
                answer = solution_of(known[prompt]) if asked[prompt] % 2 else answer
        return in_turn(calls(look), calls(("submit", {"content": answer})), says("Done."))(request)

    selection = Selection(tasks=["fix_project", "fix_query"], split="train", problems=3)
    ids = [
        problem.problem_id for problem in wait(choose_problems(shared_api(server), selection))[1]
    ]
    known = dict(zip(wait(shared_api(server).prompts(ids)), ids, strict=True))
    return script


def evaluate_and_harvest(server, endpoint):
    """The page's commands that need no trainer, in the current folder."""
    endpoint.script = every_other_time(server)
    for script in blocks("loop.md", "sh"):
        if "examples/" not in script:
            run("sh", "-ec", script, env=os.environ | {"BUGYARD_URL": server})
