"""Reading a call's fields, which may be anything at all."""

import re
from enum import StrEnum
from typing import Any, TypeVar

from solver.game.actions import Action, action_from_code
from solver.game.errors import InputError

Option = TypeVar("Option", bound=StrEnum)

_WHOLE = re.compile(r"-?[0-9]{1,19}")
_FLAGS = {"true": True, "false": False, "1": True, "0": False}
_MOST = 2**31 - 1


def _refusal(name: str, fault: str) -> InputError:
    return InputError(f"Check {name[:60]}: {fault}.")


class Fields:
    """A field that is null counts as left out. Numbers and flags may come as text, as they do in an address."""

    def __init__(self, given: object, *known: str) -> None:
        if not isinstance(given, dict):
            raise _refusal("the request", "it should be an object, with named fields")
        # A misspelt field would change the answer silently.
        if unknown := [name for name in given if name not in known]:
            raise _refusal(str(unknown[0]), "there is no such field")
        self._given = {name: value for name, value in given.items() if value is not None}

    def __contains__(self, name: str) -> bool:
        return name in self._given

    def _get(self, name: str, default: object = None) -> Any:
        if (value := self._given.get(name, default)) is None:
            raise _refusal(name, "it is missing")
        return value

    def text(self, name: str, most: int | None = None, default: str | None = None) -> str:
        return _text(name, self._get(name, default), most)

    def texts(self, name: str, most: int, length: int = 20) -> list[str]:
        return [_text(name, each, length) for each in self.items(name, most)]

    def number(self, name: str, least: int = 0, most: int = _MOST, default: int | None = None) -> int:
        return _number(name, self._get(name, default), least, most)

    def optional_number(self, name: str, least: int = 0, most: int = _MOST) -> int | None:
        return self.number(name, least, most) if name in self else None

    def pair(self, name: str, most: int) -> tuple[int, int]:
        if len(both := self.items(name, 2)) != 2:
            raise _refusal(name, "it should be two numbers")
        return _number(name, both[0], 0, most), _number(name, both[1], 0, most)

    def flag(self, name: str, default: bool) -> bool:
        if (word := str(self._get(name, default)).lower()) not in _FLAGS:
            raise _refusal(name, "it should be true or false")
        return _FLAGS[word]

    def option(self, name: str, kind: type[Option]) -> Option | None:
        return option(name, self._given[name], kind) if name in self else None

    def action(self, name: str) -> Action:
        try:
            return action_from_code(self.text(name, 20))
        except KeyError:
            raise _refusal(
                name, "an action is a bid such as 'pass' or 'hearts alone', or a card such as 'TH'"
            ) from None

    def items(self, name: str, most: int) -> list[Any]:
        value = self._get(name)
        if not isinstance(value, list | tuple) or len(value) > most:
            raise _refusal(name, f"it should be a list of at most {most}")
        return list(value)

    def mapping(self, name: str) -> dict[str, Any]:
        if not isinstance(value := self._get(name, {}), dict):
            raise _refusal(name, "it should be an object")
        return {_text(name, key, 200): each for key, each in value.items()}

    def content(self, name: str) -> bytes:
        value = self._get(name, b"")
        return value if isinstance(value, bytes) else _text(name, value, None).encode()


def option(name: str, value: object, kind: type[Option]) -> Option:
    if not isinstance(value, str) or value not in list(kind):
        raise _refusal(name, f"it should be one of {', '.join(kind)}")
    return kind(value)


def _text(name: str, value: object, most: int | None) -> str:
    if not isinstance(value, str) or re.search(r"[\ud800-\udfff]", value):
        raise _refusal(name, "it should be text")
    if most is not None and len(value) > most:
        raise _refusal(name, f"it should have at most {most} characters")
    return value


def _number(name: str, value: object, least: int, most: int) -> int:
    if (isinstance(value, str) and _WHOLE.fullmatch(value)) or (isinstance(value, float) and value.is_integer()):
        value = int(value)
    if not isinstance(value, int) or not least <= value <= most:
        raise _refusal(name, f"it should be a whole number from {least:,} to {most:,}")
    return int(value)
