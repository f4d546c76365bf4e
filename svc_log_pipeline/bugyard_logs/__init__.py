"""The log pipeline service: formats, drift and the grader."""
