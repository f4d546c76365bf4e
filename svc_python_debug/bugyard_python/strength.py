"""`python -m bugyard_python.strength`."""

from bugyard_python.authoring.strength import main

if __name__ == "__main__":
    raise SystemExit(main())
