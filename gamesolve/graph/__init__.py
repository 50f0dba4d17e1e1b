"""The graph of states: how it is explored, held and ordered."""
