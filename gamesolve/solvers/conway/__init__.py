"""Conway's values: their arithmetic, their temperatures and their notation. No game is known here."""
