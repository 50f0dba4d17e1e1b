"""The policy `mcts`: Monte Carlo tree search, for games that are too large to solve."""
