"""A game unrolled into a tree, with its information sets."""
