"""What runs inside the sandbox. It imports nothing that holds a reference."""
