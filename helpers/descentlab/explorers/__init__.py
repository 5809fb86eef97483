"""Live pictures that run the functions they are given."""
