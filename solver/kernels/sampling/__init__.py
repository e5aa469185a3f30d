"""Dealing the unseen cards, weighing the deals and playing them out."""
