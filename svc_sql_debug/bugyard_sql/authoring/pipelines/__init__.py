"""The generator of `fix_pipeline`: a right pipeline and its data, less some knowledge."""
