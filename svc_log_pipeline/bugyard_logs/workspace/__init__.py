"""The workspace task `fix_ingest`."""
