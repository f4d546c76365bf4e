"""The audit of pipeline problems, and a solver that shows that generated ones can be solved."""
