"""Where the engine changes from one way of doing some work to another, and why.

Either way is correct on both sides of a crossover, so a test may move one to reach the other way. Limits and
tolerances, which decide whether there is an answer, stand beside the code that they bound.
"""

# --- Python or machine code: the rules ---

# Exploring goes on in Python until it has spent about what compiling costs: this many states, and this many
# states and moves together.
STATES_WORTH_COMPILING = 20_000
WORK_WORTH_COMPILING = 300_000

# Slow rules spend as much on fewer states, so they are compiled after this many states and seconds.
SLOW_STATES_WORTH_COMPILING = 2000
SECONDS_WORTH_COMPILING = 1.5

# Where fewer than this share of the states met are still waiting, the end may be near, as in most puzzles.
# Slow rules are also slow to compile, so Python then gets longer to finish.
SHARE_WAITING_THAT_PROMISES_MORE = 0.1
SECONDS_WORTH_COMPILING_IF_NARROW = 8

# A game that an earlier run found to have this many states need not prove it again. The notes that say so are
# read only after this long, which spares a small game the reading.
STATES_KNOWN_TO_BE_LARGE = 150_000
SECONDS_BEFORE_NOTES = 0.03

# A search cannot know its size beforehand, so it too stays in Python until it has proved long.
VISITS_WORTH_COMPILING = 15_000

# Machine code takes the waiting states in batches, each at a fixed cost, so it needs this many waiting.
FRONTIER_WORTH_COMPILING = 64

# For the same reason, a game goes back to Python if after so many batches they average fewer states than
# this.
BATCHES_BEFORE_JUDGING = 2000
STATES_WORTH_A_BATCH = 20

# A state that is handed back is paid for in machine code and again in Python. Past this share of the states
# that new code is tried on, Python takes the whole game.
MOST_SHARE_HANDED_BACK_ON_TRIAL = 0.3

# The same during a solve, once there have been more than a few.
MOST_SHARE_HANDED_BACK = 0.2
FEW_HANDED_BACK = 300

# A set is one word of bits, which is quickest, until this share of states is handed back for not fitting it.
# It then becomes a hash table.
MOST_SHARE_HANDED_BACK_FOR_A_SET = 0.01

# --- Python, or a library that must first be loaded ---

# A kernel's inner-loop steps that Python gets through in the time it takes to import LLVM, to load the
# kernel's kept code, or to call that.
STEPS_WORTH_IMPORTING = 1_000_000
STEPS_WORTH_LOADING = 200_000
STEPS_WORTH_CALLING = 2000

# One pass over fewer nodes than this does not repay importing numpy.
NODES_WORTH_NUMPY = 500_000

# An array that is read at random gains from numpy's huge pages only if it spans many ordinary ones.
ITEMS_WORTH_HUGE_PAGES = 2_000_000

# Up to here, Python's own fractions solve a chain before FLINT has been imported.
MOST_EDGES_WITHOUT_FLINT = 300

# On fewer edges the kernels would run interpreted, where a few direct steps beat many cheap sweeps. So a
# chain is solved by elimination, and a stochastic game by strategy iteration.
EDGES_WORTH_SWEEPING = 10_000

# That elimination gets through about this much in the time it takes to load numpy and the kernels.
MOST_ELIMINATION_WORK_IN_PYTHON = 1_000_000

# --- One graph, or layers ---

# Layers apply the rules twice, so with a tier that was only found they wait until memory is at stake.
LARGEST_GRAPH_WITH_TIERS = 12_000_000
MOST_EDGES_OF_CHANCE_IN_A_GRAPH = 50_000_000

# A game of choices and chance gains sooner if only the states between its turns need be kept. A query then
# works through a turn in Python, so there must be enough turns for that to be a small part of the whole.
EDGES_WORTH_TURNS = 10_000_000
TURNS_WORTH_LAYERS = 2000

# With fewer states in a turn, too many are stored to repay applying the rules twice.
STATES_WORTH_A_TURN = 4

# Each round of a layer ends with every worker waiting for the rest. A game goes back to one graph if after so
# many rounds they average fewer states than this.
ROUNDS_BEFORE_JUDGING = 500
STATES_WORTH_A_ROUND = 200

# Children whose tiers span less than this get a bucket for every tier between, which saves sorting them.
WIDEST_SPAN_OF_TIERS_UNSORTED = 64

# Scoring a layer in parts saves room and adds steps. A part has at least this many shards for each worker:
# more where its requests wait in files, since room is then cheap and a step is dear.
SHARDS_AT_ONCE_IN_MEMORY = 4
SHARDS_AT_ONCE_IN_FILES = 32

# Dask spends several milliseconds of the one scheduler on each task, so calls are sent in bundles this long.
SECONDS_WORTH_A_DASK_TASK = 0.5

# --- One thread, or several ---

# The edges of a chain whose arithmetic outweighs starting a thread for them.
CHAIN_EDGES_WORTH_A_THREAD = 200_000

# Retrograde analysis needs more, as it does little for an edge and its threads meet after every ply. A ply
# that settled no more than so many nodes is still left to one thread.
RETROGRADE_EDGES_WORTH_THREADS = 2_000_000
RETROGRADE_NODES_WORTH_SHARING = 2000

# A search answers each question alone until it has opened this many states.
VISITS_WORTH_THREADS = 50_000

# --- How a search orders its moves ---

# After so many visits it learns from random play, and again each time that they have grown fourfold, with
# one random move for every few visits. Past the most, the estimates hardly change.
VISITS_WORTH_LEARNING = 16_000
VISITS_FOR_A_RANDOM_MOVE = 8
MOST_VISITS_WORTH_LEARNING = 5_000_000

# --- Fractions or floats, where the user has not said ---

# Fractions grow as a chain's states are eliminated, so they get this many states and this much work.
MOST_EXACT_STATES = 50_000
MOST_EXACT_CHAIN_WORK = 15_000_000

# A chain of more states than this seldom stays affordable for long, so it is given up on sooner.
MOST_STATES_GIVEN_FULL_WORK = 8_000

# A stochastic game with no cycle takes one pass, while one with cycles solves a chain for each strategy that
# is tried, so it must be smaller.
MOST_EXACT_MOVES = 400_000
MOST_EXACT_MOVES_WITH_CYCLES = 30_000

# Size does not tell how long its fractions will grow, so their work is bounded too. They get more once floats
# have missed the tolerance, as nothing else is left.
MOST_EXACT_GAME_WORK = 1_500_000
LAST_RESORT_WORK = 20_000_000

# A tree for two opposed is one exact linear program up to this many sequences in all. Counterfactual regret
# takes a larger one, since a round costs only a pass over it.
MOST_EXACT_SEQUENCES = 250_000

# --- Which linear program ---

# Below this, pivoting on a matrix game in Python ends sooner than importing a library for it does.
MOST_PIVOTING_WORK = 30_000

# The same for a sequence form: this small, it needs floats neither to guess a basis nor to save time.
MOST_SEQUENCES_WITHOUT_FLOATS = 60

# Counterfactual regret converges slowly, so a finer tolerance is met sooner by the exact program.
FINEST_TOLERANCE_WORTH_FLOATS = 1e-6

# The simplex method's pivots grow in number with a matrix's shorter side. Interior points' steps hardly do.
MOVES_WORTH_INTERIOR_POINTS = 400

# --- Which method for linear equations, and dense or sparse ---

# Eliminating a component of a chain fills a table with a column for each feedback row. With few of those, or
# few cells, that is cheap and needs no refining. Otherwise Gauss-Seidel sweeps are tried.
FEW_FEEDBACK_ROWS = 8
FEW_FEEDBACK_CELLS = 2_500

# Where sweeps do not settle, a table up to this size is filled after all, which spares importing scipy.
MOST_FEEDBACK_CELLS = 40_000

# Up to here even sparse factors that are filled in completely take less time than iterations might.
MOST_ROWS_ALWAYS_FACTORED = 2_000

# Ordering by minimum degree fills in least, but takes quadratic time over a node with many neighbours.
MOST_NEIGHBOURS_FOR_MINIMUM_DEGREE = 100

# The dense core of an exact chain costs a solve for each column on its right. With more than this, it is
# solved later, and only for the totals that are asked for.
MOST_CORE_COLUMNS_SOLVED_AT_ONCE = 6

# Strategy iteration takes several times the time and memory of value iteration, which past this a closer
# bound is not worth.
MOST_EDGES_SOLVED_AGAIN = 20_000_000

# A step along the logit path solves a system that is mostly zeros, and a dense solve takes cubic time.
LARGEST_DENSE_LOGIT_SYSTEM = 500
