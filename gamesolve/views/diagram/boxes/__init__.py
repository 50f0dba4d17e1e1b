"""Games as graphs or trees of boxes, each with a state and what best play comes to there."""
