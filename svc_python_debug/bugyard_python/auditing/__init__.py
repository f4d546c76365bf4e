"""The domain's part of `bugyard audit`: non-answers, rewrites and its own checks."""
