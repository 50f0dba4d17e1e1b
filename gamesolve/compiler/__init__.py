"""Rules in, one batch function out: keys of positions go in, and the keys of their children come out."""
