"""Nash equilibria of one simultaneous move, where the payoffs are not simply opposed."""
