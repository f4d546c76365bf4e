"""The generator of `fix_ingest`. It runs in a fork server that never sees a submission."""
