"""What runs in a sandbox child. It imports nothing that holds a reference or a hidden case."""
