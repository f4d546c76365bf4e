"""A kitchen's stock, and the meals that it allows."""
