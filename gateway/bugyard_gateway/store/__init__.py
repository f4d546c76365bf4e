"""Episodes and sessions in SQLite or PostgreSQL, through one set of SQL."""
