"""Putting bugs into Python source. Nothing here runs code or knows a reference."""
