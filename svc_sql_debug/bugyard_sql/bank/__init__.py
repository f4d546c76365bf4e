"""The problems: their sources, their verified records, and their stored form in packs."""
