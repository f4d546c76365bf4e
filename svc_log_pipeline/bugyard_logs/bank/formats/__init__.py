"""One log format per module. Each has a `FORMAT`, and is found by being here."""
