"""Plots. Only `plotting` may be imported without matplotlib."""
