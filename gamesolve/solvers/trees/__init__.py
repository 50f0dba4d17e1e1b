"""Equilibria of a game tree with information sets, in the sequence form."""
