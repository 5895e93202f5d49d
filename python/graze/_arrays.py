"""Turns whatever the caller has into the columns that the compiled module reads."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._foreign import is_rect, rect_corners

Column: TypeAlias = NDArray[Any]

XY = ("x", "y")
CIRCLE = ("x", "y", "radius")
MOVING_CIRCLE = ("x", "y", "radius", "dx", "dy")
BOX = ("min_x", "min_y", "max_x", "max_y")
CAPSULE = ("ax", "ay", "bx", "by", "radius")

_READ_DIRECTLY = (np.dtype(np.float32), np.dtype(np.float64))


class Columns:
    """Separate arrays that stand for one table, so that they need not be stacked.

    `Columns(xs, ys)` goes wherever an (n, 2) array does. A single number stands for a column of
    that number, as in `Columns(xs, ys, 0.5)`.
    """

    __slots__ = ("_columns",)

    def __init__(self, *columns: ArrayLike) -> None:
        self._columns = columns

    def __iter__(self) -> Iterator[ArrayLike]:
        return iter(self._columns)


Rows: TypeAlias = ArrayLike | Columns | Iterable[Any]


def as_array(value: object, name: str) -> NDArray[Any]:
    """Returns the value as an array of real numbers, in its own dtype if it has one."""
    if type(value) is not np.ndarray:
        if isinstance(value, Iterator):
            value = list(value)
        elif isinstance(value, np.ndarray) and np.ma.is_masked(value):
            raise ValueError(f"{name} has masked values; leave them out or fill them first")
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O":
            if any(item is None or isinstance(item, str | bytes) for item in array.flat):
                raise TypeError("it holds None or text")
            array = array.astype(np.float64)
    except (ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold numbers, in rows of one length: {error}") from None
    except TypeError as error:
        raise TypeError(f"{name} must hold numbers: {error}") from None
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers, but its dtype is {array.dtype}")
    return array


def as_floats(value: object, name: str) -> NDArray[Any]:
    """Returns an array of float32 or float64, which is the value itself if it is one."""
    array = as_array(value, name)
    return array if array.dtype in _READ_DIRECTLY else array.astype(np.float64)


def as_integers(value: object, name: str) -> NDArray[np.int64]:
    """Returns an array of int64. Fractions and flags are refused, since either is a mistake."""
    array = as_array(value, name)
    if array.dtype.kind not in "iu" and array.size != 0:
        raise TypeError(f"{name} must hold integers, but its dtype is {array.dtype}")
    return array.astype(np.int64, copy=False)


def as_id_array(bodies: object, name: str = "bodies") -> NDArray[np.int64]:
    """Returns one id, an array of any shape or any iterable of ids as an array."""
    if not isinstance(bodies, np.ndarray | Sequence) and isinstance(bodies, Iterable):
        bodies = list(bodies)
    return as_integers(bodies, name)


def as_ids(bodies: object, name: str = "bodies") -> NDArray[np.int64]:
    """Returns one or more body ids as a one-dimensional array."""
    ids = as_id_array(bodies, name)
    if ids.ndim > 1:
        raise ValueError(f"{name} must be a flat list of ids, but its shape is {ids.shape}")
    return ids.reshape(-1)


def as_column(value: object, name: str) -> Column:
    """Returns one column, or an array with no dimensions for a single number."""
    column = as_floats(value, name)
    if column.ndim > 1:
        raise ValueError(f"{name} must be a number or a flat array, but has shape {column.shape}")
    return column


def split(rows: object, name: str, headings: tuple[str, ...]) -> list[Column]:
    """Returns the columns of a table as views. Those of a single bare row have no dimensions."""
    width = len(headings)
    if headings is BOX:
        rows = _with_corners(rows)
    if isinstance(rows, Columns):
        columns = [as_column(column, f"a column of {name}") for column in rows]
        if len(columns) == width:
            return columns
        found = f"it has {len(columns)} columns"
    else:
        array = as_floats(rows, name)
        if array.shape == (0,):
            return [array] * width
        if array.ndim in (1, 2) and array.shape[-1] == width:
            return [array[..., column] for column in range(width)]
        found = f"its shape is {array.shape}"
    raise ValueError(f"{name} must have rows of ({', '.join(headings)}), but {found}")


def align(columns: list[Column], names: str, length: int | None = None) -> list[Column]:
    """Gives the columns one length, by repeating those that are a single number."""
    lengths = [len(column) for column in columns if column.ndim]
    if length is None:
        length = lengths[0] if lengths else 1
    for other in lengths:
        if other != length:
            raise ValueError(f"{names} must have one length, but have {length} and {other} rows")
    return [column if column.ndim else _repeated(column, length) for column in columns]


def table(rows: object, name: str, headings: tuple[str, ...]) -> list[Column]:
    """Returns the columns of one table, with one length."""
    return align(split(rows, name, headings), f"the columns of {name}")


def circles(xy: object, radius: object, xy_name: str, radius_name: str) -> list[Column]:
    """Returns the columns x, y and radius, with one length."""
    columns = [*split(xy, xy_name, XY), as_column(radius, radius_name)]
    return align(columns, f"{xy_name} and {radius_name}")


def _with_corners(boxes: Any) -> object:
    """Turns each pygame rectangle into its corners, since numpy would take its size for one."""
    if is_rect(boxes):
        return rect_corners(boxes)
    if hasattr(boxes, "__array__") or isinstance(boxes, Columns) or not isinstance(boxes, Iterable):
        return boxes
    rows = list(boxes)
    if not any(map(is_rect, set(map(type, rows)))):
        return rows
    return [rect_corners(row) if is_rect(row) else row for row in rows]


def _repeated(number: Column, length: int) -> Column:
    # This is numpy.broadcast_to, in a tenth of the time.
    return np.ndarray((length,), number.dtype, number.tobytes(), strides=(0,))
