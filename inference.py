"""Run a model over every Bugyard task. docs/evaluating.md describes the settings and the output."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

VENV = Path(__file__).resolve().parent / ".venv"


def main() -> None:
    if not (find_spec("bugyard") and find_spec("openai")):
        python = VENV / "bin" / "python"
        if python.exists() and Path(sys.prefix).resolve() != VENV.resolve():
            os.execv(python, [str(python), __file__, *sys.argv[1:]])
    if not find_spec("bugyard"):
        sys.exit("Bugyard is not installed. Run ./scripts/install, or pip install '.[eval]'.")

    from bugyard.cli.evaluating import inference

    inference()


if __name__ == "__main__":
    main()
