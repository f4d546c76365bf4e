"""The steps from a labelled log to a problem: read, line up, and choose what to show."""
