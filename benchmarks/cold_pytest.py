"""What a project costs without Bugyard: a new, unconfined pytest process, on cached bytecode."""

import os
import subprocess
import sys
import time
from pathlib import Path

from benchmarks import kept_tests
from bugyard_python.bank.project import SITE
from bugyard_python.workspace.bench import Bench
from bugyard_shared.sandbox.protocol import ROOT


class ColdPytest:
    def __init__(self, bench: Bench, folder: Path) -> None:
        self._root, self._tests = Path(f"{folder}{ROOT}"), bench.suite.tests
        for base, files in ((ROOT, bench.code.files), (SITE, bench.code.site)):
            for name, text in files.items():
                (path := Path(f"{folder}{base}", name)).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(text.encode(errors="surrogateescape"))
        (self._root / kept_tests.LIST).write_text("\n".join(self._tests), encoding="utf-8")
        (self._root / "kept_tests.py").write_bytes(Path(kept_tests.__file__).read_bytes())
        self._environment = {
            "PATH": os.defpath,
            "PYTHONPATH": os.pathsep.join(f"{folder}{part}" for part in bench.suite.layout.path),
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        }
        self.seconds()

    def seconds(self, test: str | None = None) -> float:
        """Of one test, or of the suite."""
        files = dict.fromkeys(name.partition("::")[0] for name in self._tests)
        options = ["-q", "-o", "addopts=", "-pno:cacheprovider", "-pkept_tests", "--rootdir=."]
        command = [sys.executable, "-m", "pytest", *options, *([test] if test else files)]
        start = time.perf_counter()
        done = subprocess.run(command, cwd=self._root, env=self._environment, capture_output=True)
        if done.returncode:
            raise RuntimeError(f"pytest failed in {self._root}: {done.stdout[-500:]!r}")
        return time.perf_counter() - start
