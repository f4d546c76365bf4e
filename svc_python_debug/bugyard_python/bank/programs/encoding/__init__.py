"""Checksums, binary formats, escapes and network addresses."""
