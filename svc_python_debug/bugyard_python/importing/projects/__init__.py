"""`bugyard import project`: a package and its tests, into problems with verified bugs."""
