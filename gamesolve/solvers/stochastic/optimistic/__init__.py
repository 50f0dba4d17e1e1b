"""The quick way to solve a large game of turns and chance in floats: optimistic value iteration."""
