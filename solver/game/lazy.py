"""`functools.cached_property`, which in Python 3.11 has one lock for all of a class's objects, so threads queue."""

import functools
from typing import TYPE_CHECKING, Any


class _Unlocked(functools.cached_property[Any]):
    def __get__(self, instance: Any, owner: type[Any] | None = None) -> Any:
        return self if instance is None else vars(instance).setdefault(self.attrname, self.func(instance))


if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:
    cached_property = _Unlocked
