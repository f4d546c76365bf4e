"""One fleet to a file, as `THEME`. A file's name is its theme's."""
