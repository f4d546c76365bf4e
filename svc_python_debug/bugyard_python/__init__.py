"""The Python debugging service: programs, bug injection and the grader."""
