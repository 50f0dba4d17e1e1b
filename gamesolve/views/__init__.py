"""Views of a `Solution`."""
