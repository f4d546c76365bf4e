"""The steps of `bugyard import python`. Imported code runs only in the sandbox."""
