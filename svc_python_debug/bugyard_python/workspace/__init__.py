"""`fix_project` and project packs: a package with bugs, and the tools to find them."""
