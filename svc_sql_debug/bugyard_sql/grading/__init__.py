"""A reply's grade, its feedback, and probes."""
