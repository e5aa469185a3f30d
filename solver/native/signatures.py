"""What each exported kernel takes. Compiled code trusts its arguments, so every call is checked against this."""

import ctypes
import inspect
import weakref
from collections.abc import Callable
from typing import Any, NamedTuple, cast, get_args

import numpy as np

from solver.native.records import Array


class Parameter(NamedTuple):
    name: str
    kind: str  # "int", a record's class or a type of number
    layout: str  # the array's dtype, in full; empty for an integer


def declared(function: Callable[..., Any]) -> list[Parameter]:
    def parameter(name: str, kind: Any) -> Parameter:
        if kind is int:
            return Parameter(name, "int", "")
        if get_args(kind):
            numbers = str(np.dtype(get_args(kind)[1]))
            return Parameter(name, numbers, numbers)
        return Parameter(name, kind.__name__, str(kind.dtype))

    return [parameter(name, each.annotation) for name, each in inspect.signature(function).parameters.items()]


def address(kernel: Callable[..., int]) -> int:
    """Of an exported kernel, for another library's `call_at`."""
    return cast(CheckedCall, kernel).address


class CheckedCall:
    def __init__(self, name: str, parameters: list[Parameter], function: Callable[..., int]) -> None:
        self._name, self._parameters, self._function = name, parameters, function
        self.address = ctypes.cast(cast(Any, function), ctypes.c_void_p).value or 0
        self._dtypes: list[Any] = [None] * len(parameters)  # those found right, since spelling one out is slow
        self._last: list[tuple[Any, int]] = [(lambda: None, 0)] * len(parameters)  # weakly, an array and its address

    def __call__(self, *arguments: int | Array) -> int:
        if len(arguments) != len(self._parameters):
            raise TypeError(f"{self._name} takes {len(self._parameters)} arguments, not {len(arguments)}")
        return self._function(*map(self._word, range(len(arguments)), arguments))

    def _word(self, index: int, argument: int | Array) -> int:
        last, address = self._last[index]
        if argument is not None and last() is argument:
            return address
        name, kind, layout = self._parameters[index]
        if not layout:
            if isinstance(argument, int | np.integer) and -(2**63) <= argument < 2**63:
                return int(argument)
            raise TypeError(f"{self._name} needs a 64-bit integer as {name}")
        if isinstance(argument, np.ndarray) and argument.flags.c_contiguous:
            dtype, known = argument.dtype, self._dtypes[index]
            if dtype is known or (known is not None and dtype == known) or str(dtype) == layout:
                address = argument.ctypes.data
                self._dtypes[index], self._last[index] = dtype, (weakref.ref(argument), address)
                return address
        raise TypeError(f"{self._name} needs a contiguous array of {kind} as {name}")
