"""Small formats and languages, read from text."""
