"""Game trees as textbooks draw them: dots, branches, information sets and payoffs."""
