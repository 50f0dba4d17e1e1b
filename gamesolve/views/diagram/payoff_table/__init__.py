"""The table view: a payoff matrix with its best replies, its equilibria and its mixes."""
