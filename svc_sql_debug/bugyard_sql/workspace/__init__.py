"""`fix_pipeline` and imported pipelines: the tools and the grade of a workspace."""
