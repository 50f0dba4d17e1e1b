"""Further questions about a game, built on solving it."""
