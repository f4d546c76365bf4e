"""Pagination, URLs, headers, routing and cookies."""
