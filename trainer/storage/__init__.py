"""The player's stored progress."""

from trainer.storage.database import DAMAGE, Progress, ProgressError

__all__ = ["DAMAGE", "Progress", "ProgressError"]
