"""How a home-made environment grades: run the code on the cases, and print the results.

As a script, this is the baseline's fresh subprocess. It imports nothing that it does not need.
"""

import json
import marshal
import sys


def run_cases(code: str, name: str, cases: list[bytes]) -> str:
    """The results, as JSON, of calling the function on each marshalled tuple of arguments."""
    namespace: dict[str, object] = {"__name__": "submission"}
    exec(code, namespace)
    function, results = namespace[name], []
    assert callable(function)
    for case in cases:
        try:
            results.append(function(*marshal.loads(case)))
        except Exception as error:  # noqa: BLE001 - an exception is a result too
            results.append(type(error).__name__)
    return json.dumps(results, default=sorted, skipkeys=True)


if __name__ == "__main__":
    print(run_cases(*marshal.loads(sys.stdin.buffer.read())))
