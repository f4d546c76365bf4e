"""Turning a question, its query and its database into problems."""
