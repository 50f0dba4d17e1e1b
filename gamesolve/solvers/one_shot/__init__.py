"""What one simultaneous move comes to, from its table or from its graph."""
