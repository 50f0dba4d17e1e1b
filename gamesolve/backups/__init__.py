"""How a node's value follows from its children's, wherever those are kept.

A backup is a plain function. The kernels over a graph and over a shard both call it, and it is inlined there.
"""
