"""Game trees with information sets: the sequence form, and what is built on it."""
