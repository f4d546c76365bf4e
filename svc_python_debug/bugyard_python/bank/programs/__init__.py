"""The built-in programs, one per file, in a folder per topic."""
