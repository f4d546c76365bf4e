"""The built-in incidents: records, the lines written from them, and parsers for those lines."""
