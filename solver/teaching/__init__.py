"""Reasons and themes, in a player's words."""
