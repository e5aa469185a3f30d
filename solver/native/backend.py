"""What it takes to run compiled code somewhere. `host` is this computer's processor, and `wasm` a browser."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

# Gives a call, from an exported name, which of its arguments are addresses and not integers, and whether it is brief.
Linked = Callable[[str, Sequence[bool], bool], Callable[..., int]]


class BuildError(RuntimeError):
    """The kernels could not be compiled or loaded on this computer."""


class Backend(Protocol):
    """A back end is a module, so that the build process can import it by name."""

    __name__: str

    def identity(self) -> str:
        """Changes whenever code built before may no longer run."""

    def target_machine(self) -> Any:
        """LLVM's description of where the code will run."""

    def vector_bytes(self) -> int:
        """How many bytes it can compare in one step, as far as is known."""

    def loadable(self, code: bytes) -> bytes:
        """An object file in the form that `link` takes."""

    def link(self, code: bytes, names: list[str]) -> Linked:
        """Loads code that must export `names`."""
