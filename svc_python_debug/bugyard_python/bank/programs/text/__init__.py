"""Wrapping, diffs, templates, search and tables."""
