"""One kind of fault to a file, as `KIND`. A file's name is its kind's."""
