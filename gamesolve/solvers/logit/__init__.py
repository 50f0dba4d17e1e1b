"""One equilibrium of a table or a tree for any number of players, by the logit path."""
