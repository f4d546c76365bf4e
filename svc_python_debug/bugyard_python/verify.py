"""`python -m bugyard_python.verify`."""

from bugyard_python.authoring.verify import main

if __name__ == "__main__":
    raise SystemExit(main())
