"""Rules: the protocol that a game follows, and how it is found, configured and read."""
