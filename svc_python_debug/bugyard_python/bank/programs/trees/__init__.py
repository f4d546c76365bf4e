"""Org charts, tries, layout and threads of comments."""
