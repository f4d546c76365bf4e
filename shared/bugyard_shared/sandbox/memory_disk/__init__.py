"""Files for a child that can open none: a disk in its memory, with `open`, `os` and imports."""
