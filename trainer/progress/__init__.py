"""The player's stored progress."""

from trainer.progress.database import Progress, ProgressError

__all__ = ["Progress", "ProgressError"]
