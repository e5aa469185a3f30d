"""Grading recorded games, free of any screen. `grading.review_game` makes the values in `report` and `summary`."""
