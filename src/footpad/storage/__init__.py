"""Reading and writing files, and where the cast and the saved rules are kept."""
