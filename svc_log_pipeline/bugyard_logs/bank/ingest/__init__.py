"""What `fix_ingest` is generated from: themes, formats and kinds of fault."""
