"""Solvers: each turns a problem into answers."""
