"""The themes of `fix_pipeline`, and what a pipeline problem is."""
