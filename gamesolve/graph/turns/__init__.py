"""A compiled game of chance, explored a turn at a time, so that only the states between turns are kept."""
