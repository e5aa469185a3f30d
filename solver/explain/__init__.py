"""Reasons and themes, in a player's words. The names here are for the fronts, and load no engine."""

from solver.explain.figures import in_prose, named
from solver.explain.reasons import reason
from solver.explain.scene import Holding, Scene
from solver.explain.themes import STANDARD_THEMES, Theme, detect

__all__ = ["STANDARD_THEMES", "Holding", "Scene", "Theme", "detect", "in_prose", "named", "reason"]
