"""The words that machine code shares with Python and with itself, and the layout of a list's header."""

from typing import Final

# The arena of the state at hand, and that of cached results. `SWAPPED` is 1 while they have changed places.
TOP, LIMIT, KEPT_TOP, KEPT_LIMIT, SWAPPED = range(5)
DEPTH, FUEL, DELETIONS = range(5, 8)

# The batch: which rows to expand, and the addresses of its arrays.
ROW, STOP, WIDTH, BY_SEAT, MODE, EDGE_ROOM = range(8, 14)
KEYS, MOVERS, ENTRIES, FIRST_EDGE, CHILDREN, REWARDS, TIERS = range(14, 21)

WHOLE, SHALLOW, SEARCHING = range(3)
"""The modes. The last takes a row for unfinished, and writes each move's signature in place of a tier."""

# The codebook, and the words that were not found in it.
CODEBOOK, UNKNOWN, UNKNOWN_HASH, UNKNOWN_MOVE = range(21, 25)
TIER_FELL: Final = 25
UNTIL_SAMPLE: Final = 26
"""How many more rows may go by before one is replayed, whatever probes it passes."""
DEQUE_CHANGES: Final = 27
"""How often any deque has been changed. As with `DELETIONS` from dicts, a loop over one watches it."""
ONLY_MOVE: Final = 31
"""In a search, 0 for every move. Else the place of the one to play, from 1; the last, if there are fewer."""

RESULTS, MOST_RESULTS = 32, 96
MEMOS, MOST_MEMOS = RESULTS + MOST_RESULTS, 128
PROBES: Final = MEMOS + MOST_MEMOS
"""From here on, two words for each 64 probes: those that the row has passed, and those that are armed."""

KERNEL_WORDS: Final = PROBES
"""A kernel has no probes. Its arguments begin here, and so do its results."""
RESULT_CLASSES: Final = (type(None), bool, int, float)

LENGTH, ROOM, DATA = range(3)
SEALED: Final = -1
