"""Grading with OpenEnv's own in-process `PyExecutor`, which interprets the code's syntax tree."""

import marshal

from openenv.core.tools.local_python_executor import PyExecutor

from benchmarks.job import Job

_CALLS = """
results = []
for arguments in {cases!r}:
    try:
        results.append({name}(*arguments))
    except Exception as error:
        results.append(type(error).__name__)
print(json.dumps(results, default=sorted, skipkeys=True))
"""


def in_py_executor(job: Job, code: str) -> bool:
    calls = _CALLS.format(name=job.name, cases=[marshal.loads(case) for case in job.cases])
    result = PyExecutor(additional_imports=["*"]).run(f"import json\n{code}\n{calls}")
    return job.expected in result.stdout
