"""Solutions as Graphviz diagrams."""
