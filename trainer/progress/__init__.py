"""The player's stored progress."""

from trainer.progress.database import DAMAGE, Progress, ProgressError

__all__ = ["DAMAGE", "Progress", "ProgressError"]
