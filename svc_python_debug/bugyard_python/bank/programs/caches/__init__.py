"""Eviction, expiry, write-back and invalidation."""
