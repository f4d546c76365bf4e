"""Windows, searching, merging, packing and dynamic programming."""
