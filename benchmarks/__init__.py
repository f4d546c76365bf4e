"""Bugyard against what users build today. Run `python -m benchmarks`."""
