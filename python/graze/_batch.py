"""One-line calls on arrays: the searches for pairs, and the kernels that answer row by row."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core
from ._arrays import BOX, CAPSULE, CIRCLE, MOVING_CIRCLE, XY, Column, Rows
from ._shapes import ShapeLike, as_polygon, is_geometry


def circle_pairs(
    xy: Rows,
    radius: ArrayLike,
    others: Rows | None = None,
    other_radius: ArrayLike | None = None,
    *,
    sort: bool = False,
    threads: int = 1,
    max_pairs: int = _core.default_max_pairs,
) -> NDArray[np.int64]:
    """Returns a (k, 2) array with the indices of each two circles that touch, the lower first.

    Args:
        xy: The centres, as rows of (x, y).
        radius: One radius for each circle, or one for all.
        others: The centres of a second set. Then each pair has one circle of each set, and each
            column indexes its own set.
        other_radius: The radii of the second set. By default they are `radius`.
        sort: Whether to order the pairs by their first column, and then by their second.
        threads: The most threads to use, or 0 for all.
        max_pairs: A search that finds more overlapping boxes than this raises ValueError.
    """
    first = _arrays.circles(xy, radius, "xy", "radius")
    second = None
    if others is not None:
        radii = radius if other_radius is None else other_radius
        second = _arrays.circles(others, radii, "others", "other_radius")
    elif other_radius is not None:
        raise TypeError("other_radius was given without others")
    return _core.circle_pairs(first, second, bool(sort), threads, max_pairs)


def box_pairs(
    boxes: Rows,
    others: Rows | None = None,
    *,
    sort: bool = False,
    threads: int = 1,
    max_pairs: int = _core.default_max_pairs,
) -> NDArray[np.int64]:
    """Returns a (k, 2) array with the indices of each two boxes that touch, the lower first.

    Args:
        boxes: Rows of (min_x, min_y, max_x, max_y), or pygame rectangles.
        others: A second set. Then each pair has one box of each set, and each column indexes its
            own set.
        sort: Whether to order the pairs by their first column, and then by their second.
        threads: The most threads to use, or 0 for all.
        max_pairs: A search that finds more pairs than this raises ValueError.
    """
    first = _arrays.table(boxes, "boxes", BOX)
    second = None if others is None else _arrays.table(others, "others", BOX)
    return _core.box_pairs(first, second, bool(sort), threads, max_pairs)


def points_in_polygon(vertices: ShapeLike, xy: Rows, *, threads: int = 1) -> NDArray[np.bool_]:
    """Returns whether each point is in the polygon. The boundary is inside.

    Args:
        vertices: Rows of (x, y), or a polygon in any other form. A `Polygon` keeps the index that
            it builds, so make one if you ask about it again.
        xy: The points, as rows of (x, y).
        threads: The most threads to use, or 0 for all.
    """
    polygon = as_polygon(vertices)
    return _core.points_in_polygon(polygon._native, _arrays.table(xy, "xy", XY), threads)


def circles_overlap(first: Rows, second: Rows, *, threads: int = 1) -> NDArray[np.bool_]:
    """Returns whether each circle of `first` touches the one in the same row of `second`.

    Rows are (x, y, radius). One bare row stands for every row.
    """
    return _core.circles_overlap(*_side_by_side(first, second, CIRCLE), threads)


def boxes_overlap(first: Rows, second: Rows, *, threads: int = 1) -> NDArray[np.bool_]:
    """Returns whether each box of `first` touches the one in the same row of `second`.

    Rows are (min_x, min_y, max_x, max_y), or pygame rectangles. One bare row stands for every row.
    """
    return _core.boxes_overlap(*_side_by_side(first, second, BOX), threads)


def capsules_overlap(first: Rows, second: Rows, *, threads: int = 1) -> NDArray[np.bool_]:
    """Returns whether each capsule of `first` touches the one in the same row of `second`.

    Rows are (ax, ay, bx, by, radius). One bare row stands for every row.
    """
    return _core.capsules_overlap(*_side_by_side(first, second, CAPSULE), threads)


def sweep_circles(first: Rows, second: Rows, *, threads: int = 1) -> NDArray[np.float32]:
    """Returns when each circle of `first` meets the one in the same row of `second`.

    Rows are (x, y, radius, dx, dy), where dx and dy are how far the circle moves. One bare row
    stands for every row. A time is from 0 to 1, or infinity for a miss.
    """
    return _core.sweep_circles(*_side_by_side(first, second, MOVING_CIRCLE), threads)


def polygons_overlap(
    first: Iterable[ShapeLike], second: Iterable[ShapeLike], *, threads: int = 1
) -> NDArray[np.bool_]:
    """Returns whether each polygon of `first` touches the one at the same place in `second`.

    Each polygon is one ring of vertices, and their sizes may differ. An (n, k, 2) array is the
    fastest form. For polygons with holes or several parts, use `Shape.overlaps` or a World.
    """
    first_vertices, first_offsets = _pool_of_rings(first, "first")
    second_vertices, second_offsets = _pool_of_rings(second, "second")
    if len(first_offsets) != len(second_offsets):
        counts = f"{len(first_offsets) - 1} and {len(second_offsets) - 1}"
        raise ValueError(f"first and second must have one length, but have {counts} polygons")
    return _core.polygons_overlap(
        first_vertices, first_offsets, second_vertices, second_offsets, threads
    )


def _side_by_side(
    first: Rows, second: Rows, headings: tuple[str, ...]
) -> tuple[list[Column], list[Column]]:
    columns = _arrays.split(first, "first", headings) + _arrays.split(second, "second", headings)
    columns = _arrays.align(columns, "first and second")
    return columns[: len(headings)], columns[len(headings) :]


def _pool_of_rings(
    polygons: Iterable[ShapeLike], name: str
) -> tuple[list[Column], NDArray[np.uint32]]:
    if isinstance(polygons, np.ndarray) and polygons.ndim == 3 and polygons.shape[2] == 2:
        vertices = polygons.reshape(-1, 2)
        offsets = np.arange(len(polygons) + 1) * polygons.shape[1]
    else:
        rings = [_ring(polygon, f"{name}[{i}]") for i, polygon in enumerate(polygons)]
        vertices = np.concatenate(rings) if rings else np.empty((0, 2))
        offsets = np.cumsum([0, *map(len, rings)])
    if len(vertices) >= 2**32:
        raise ValueError(f"{name} has {len(vertices)} vertices, but the limit is 2^32 - 1")
    return _arrays.table(vertices, name, XY), offsets.astype(np.uint32)


def _ring(polygon: ShapeLike, name: str) -> Column:
    if is_geometry(polygon):
        rings = [ring for part in as_polygon(polygon).parts for ring in part]
        if len(rings) != 1:
            raise ValueError(f"{name} has {len(rings)} rings, but it must have one")
        return rings[0]
    return np.stack(_arrays.table(polygon, name, XY), axis=1)
