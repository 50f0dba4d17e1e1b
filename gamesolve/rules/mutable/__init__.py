"""States and moves that can change. The engine holds them frozen, and the rules get copies of their own."""
