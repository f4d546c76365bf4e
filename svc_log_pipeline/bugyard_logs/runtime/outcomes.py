"""What the sandbox reports for a hidden line that gave no usable dict."""

RAISED, NOT_A_DICT, UNSERIALISABLE = "raised", "not a dict", "unserialisable"
