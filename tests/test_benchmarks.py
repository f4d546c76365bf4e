import re
import subprocess
import sys
from pathlib import Path


def test_the_benchmark_runs_and_every_contender_grades_rightly():
    sections = ["steps", "throughput", "sharing", "kills"]
    command = [sys.executable, "-m", "benchmarks", "--scale", "0.01", "--only", *sections]
    result = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    forks = [row for row in result.stdout.splitlines() if "bare fork" in row]
    assert ["100% of right answers pass" in row for row in forks] == [True, True]
    assert re.search(r"\b0 with a lost edit, 0 wrong rewards", result.stdout)
