"""Schemas and the databases that are generated from them."""
