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
        return (self.at_most is None or self.value <= self.at_most) and (
            self.at_least is None or self.value >= self.at_least
        )

    def __str__(self) -> str:
        value = self.value
        if not isinstance(value, str):
            value = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
        target = f"at most {self.at_most:g}" if self.at_most is not None else f"at least {self.at_least or 0:g}"
        verdict = "" if self.is_met is None else f" ({target}{'' if self.is_met else ': MISSED'})"
        return f"{self.name}: {value} {self.unit}".rstrip() + verdict
