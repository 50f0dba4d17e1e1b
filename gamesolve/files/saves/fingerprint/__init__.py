"""Digests of a game's rules: its methods, the helpers that they call, and the values that they read.

Saves hold these digests, so whatever changes the digest of an unchanged game is a change of format.
"""
