"""Absorbing Markov chains: what play comes to once nobody has a choice."""
