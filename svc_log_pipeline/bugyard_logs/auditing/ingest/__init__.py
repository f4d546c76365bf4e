"""The audit of `fix_ingest`, and a solver that shows its problems can be solved."""
