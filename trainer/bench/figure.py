"""One measured result."""

from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float | str
    unit: str = ""
    at_most: float | None = None  # the target, where there is one
    at_least: float | None = None

    @property
    def is_met(self) -> bool | None:
        """None when there is no target."""
        if isinstance(self.value, str) or (self.at_most is None and self.at_least is None):
            return None
        return (self.at_most is None or self.value <= self.at_most) and self.value >= (self.at_least or 0)
