"""Hands told in part: the mean over every way to fill the gaps."""
