"""Scoring a model on a server's problems, and reporting the result."""
