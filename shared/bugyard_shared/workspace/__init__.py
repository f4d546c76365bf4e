"""Workspaces: a problem's files, the model's changes, and the tools that every service shares."""
