"""`python -m bugyard_sql.verify`."""

from bugyard_sql.authoring.verify import main

if __name__ == "__main__":
    raise SystemExit(main())
