"""Bugyard for its users: command line, client, evaluation and trainer adapters."""
