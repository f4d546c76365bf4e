"""Real pytest, for children that cannot open files. It has a fork server of its own."""
