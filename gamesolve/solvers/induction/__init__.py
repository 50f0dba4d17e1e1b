"""The solver for games of choices alone: as one graph, in layers, or on a cluster."""
