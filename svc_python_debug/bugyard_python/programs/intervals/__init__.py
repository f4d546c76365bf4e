"""Intervals and ranges."""
