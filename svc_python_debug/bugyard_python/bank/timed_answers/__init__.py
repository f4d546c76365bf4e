"""Right answers that hold each large input to its job, in one file for each timed program.

A function's name starts with its kind:

- `quadratic`: a loop in C stands in for the right data structure. It must be far too slow.
- `efficient`: it has the right complexity, and is written plainly. It must have time to spare.
- `tolerated`: it is quadratic only in the memory that it moves, as `insort` and `pop(0)` are, and
  is as quick as efficient answers at the input's size. It must be within the limit.
- `pacer`: an efficient answer that sets the limit, where the reference would set an unfair one.
"""

import re
from pathlib import Path

from bugyard_python.bank.listing import excerpt_as

_FOLDER = Path(__file__).parent
_ANSWER = re.compile(r"^def ((?:quadratic|efficient|tolerated|pacer)_\w+)\(", re.M)


def timed_answers(program: str, kind: str = "") -> dict[str, str]:
    """A program's answers by name, each as a model would send it. There are none without a file."""
    path = _FOLDER / f"{program}.py"
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    names = [name for name in _ANSWER.findall(text) if name.startswith(kind)]
    return {name: excerpt_as(text, name, program) for name in names}
