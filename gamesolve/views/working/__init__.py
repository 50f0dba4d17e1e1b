"""The steps that a student would write, and an answer as a document with real mathematics."""
