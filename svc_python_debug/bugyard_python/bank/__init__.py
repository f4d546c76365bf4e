"""The built-in problems: how they are made from `programs/`, stored and read back."""
