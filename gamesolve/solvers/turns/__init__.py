"""Solving a compiled game of chance one tier at a time, in floats, for one player or two opposed."""
