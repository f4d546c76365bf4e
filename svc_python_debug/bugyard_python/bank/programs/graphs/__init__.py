"""Dependencies, build order, routes and permissions."""
