"""Finding the services, learning what they offer and calling them."""
