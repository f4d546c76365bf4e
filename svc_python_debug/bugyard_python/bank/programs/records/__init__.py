"""Joins, deduplication, reconciliation, sorting and migrations."""
