"""Solving a compiled game one tier at a time, in shards."""
