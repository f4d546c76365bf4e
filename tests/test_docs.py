"""The manual is true: its generated pages are fresh, its links lead somewhere, its examples run."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bugyard.manual import pages
from bugyard_shared.contract import Verdict

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


def run(command, folder):
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    env = os.environ | {"PATH": path}
    result = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_generated_pages_are_fresh():
    for name, text in pages().items():
        assert (ROOT / "docs" / name).read_text() == text, "run: python -m bugyard.manual docs"


def test_every_variable_in_the_project_is_a_documented_setting():
    documented = set(re.findall(r"BUGYARD_[A-Z_]+", pages()["settings.md"]))
    files = [*PAGES, *ROOT.glob("*/bugyard*/**/*.py"), *ROOT.glob("deploy/**/*.y*ml")]
    used = {name for file in files for name in re.findall(r"BUGYARD_[A-Z_]+", file.read_text())}
    assert used - documented <= {"BUGYARD_PUBLISH", "BUGYARD_TEST_TRAINING"}


def test_every_verdict_is_explained():
    page = (ROOT / "docs" / "rewards.md").read_text()
    assert [verdict for verdict in Verdict if f"`{verdict}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.S)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readmes_curl_example_solves_its_problem(server, tmp_path):
    [script] = [text for text in examples("README.md", "sh") if text.startswith("curl")]
    output = run(["sh", "-ec", script.replace("localhost:7860", server)], tmp_path)
    assert '"reward":1.0' in output


def test_the_readme_imports_a_package_and_solves_one_of_its_problems(tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    [importing] = [
        text for text in examples("README.md", "sh") if text.startswith("bugyard import")
    ]
    [script] = examples("README.md", "python")
    run(["sh", "-ec", importing], tmp_path)
    assert run([sys.executable, "-c", script], tmp_path).endswith("visible and hidden.\n1.0\n")


def test_the_import_example_runs(tmp_path):
    [script] = examples("docs/importing.md", "sh")
    assert '"problem_id": "mine/clamp"' in run(["sh", "-ec", script], tmp_path)
