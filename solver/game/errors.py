"""What is wrong with a player's input: where, why, and how to mend it."""

from typing import Self


class InputError(ValueError):
    """Input that cannot be used. `str()` gives the file, the line, the cause and the fix."""

    def __init__(self, cause: str, fix: str = "", *, line: int | None = None, file: str | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.fix = fix
        self.line = line
        self.file = file

    def at(self, *, line: int | None = None, file: str | None = None) -> Self:
        """Fill in the place, where it is not known yet."""
        self.line = self.line or line
        self.file = self.file or file
        return self

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else None]))
        message = f"{self.cause} {self.fix}".strip()
        return f"{place}: {message}" if place else message


class UnreadableError(InputError):
    """Text that does not spell a card, a bid or a record."""


class IllegalError(InputError):
    """Readable input that the rules do not allow."""
