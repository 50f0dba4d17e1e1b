"""The solver for impartial games that fall into parts."""
