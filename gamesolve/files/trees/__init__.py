"""Game trees in Gambit's .efg format, read and written."""
