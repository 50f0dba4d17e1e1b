"""The algebra that solvers share: the linear equations of a Markov chain, and zero-sum matrix games."""
