"""A runtime that runs any code, to test the sandbox itself."""

from bugyard_shared.sandbox import python_code


def execute(source, emit):
    emit(python_code.load(source, source, "job.py").get("result"))


def execute_after_record(source, emit):
    emit("before")
    execute(source, emit)
