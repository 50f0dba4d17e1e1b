"""The strip view: a square for each position, on a number line, a hundred square or a grid."""
