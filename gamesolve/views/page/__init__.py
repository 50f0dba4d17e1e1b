"""A solved game as one HTML page, on which it can be explored and played."""
