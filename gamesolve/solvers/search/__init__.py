"""Answering for one position without listing the others."""
