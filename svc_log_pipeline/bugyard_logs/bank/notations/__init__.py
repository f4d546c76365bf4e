"""Ways of writing one value in a line, each with the parser code that reads it back."""
