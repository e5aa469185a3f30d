"""Named records that Python and the kernels share. A class's annotations are its layout in memory."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Numbers: TypeAlias = Any  # an array inside a record, declared as Annotated[Numbers, dtype, length]

# A kernel's arguments that are plain arrays.
Int64s: TypeAlias = Annotated[Numbers, "i8"]
Float32s: TypeAlias = Annotated[Numbers, "f4"]

CACHE_LINE = 64


def _layout(kind: Any) -> tuple[Any, ...]:
    return get_args(kind)[1:] or ({int: "i8", float: "f8"}.get(kind) or kind.dtype,)


def joined(parts: Sequence[Array], order: Array | slice = slice(None)) -> Array:
    """Records end to end, or those of them at these places. They go as bytes: numpy would copy field by field."""
    return np.concatenate([part.view(f"V{part.itemsize}") for part in parts])[order].view(parts[0].dtype)


class Record:
    """In a kernel, a reference to one record. In Python, `new` gives a numpy array of them."""

    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        cls.dtype = np.dtype([(name, *_layout(kind)) for name, kind in cls.__annotations__.items()], align=True)

    @classmethod
    def new(cls, count: int = 1, /, **fields: Any) -> Array:
        """`count` records, zero but for the fields given."""
        records = np.zeros(count, cls.dtype)
        for name, value in fields.items():
            records[name] = value
        return records

    @classmethod
    def aligned(cls, count: int) -> Array:
        """Records that start on a cache line, so that no vector load straddles two."""
        size = count * cls.dtype.itemsize
        raw = np.zeros(size + CACHE_LINE, np.uint8)
        return raw[-raw.ctypes.data % CACHE_LINE :][:size].view(cls.dtype)
