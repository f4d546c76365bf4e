"""`python -m bugyard_python.projects`."""

from bugyard_python.importing.projects.built_in import main

if __name__ == "__main__":
    raise SystemExit(main())
