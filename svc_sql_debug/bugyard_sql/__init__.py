"""The SQL debugging service: schemas, flaws and the grader."""
