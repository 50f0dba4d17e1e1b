"""The parts of the `stochastic` solver: games in many stages that mix choices, chance and joint moves."""
