"""Whole deals, for training and for counting how hands end."""
