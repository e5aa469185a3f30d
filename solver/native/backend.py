"""What it takes to run compiled code somewhere. `host` is the back end for this computer's processor."""

from collections.abc import Callable
from typing import Any, Protocol

# Given an exported name and how many arguments it takes, a call that takes integers and addresses.
Linked = Callable[[str, int], Callable[..., int]]


class BuildError(RuntimeError):
    """The kernels could not be compiled or loaded on this computer."""


class Backend(Protocol):
    """A back end is a module, so that the build process can import it by name."""

    __name__: str

    def identity(self) -> str:
        """Changes whenever code built before may no longer run."""

    def target_machine(self) -> Any:
        """LLVM's description of where the code will run."""

    def link(self, code: bytes, names: list[str]) -> Linked:
        """Loads an object file that must export `names`."""
