"""The part of World that answers casts and queries."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays
from ._arrays import XY, Column, Rows
from ._bodies import Bodies, BodyId, BodyIds
from ._foreign import is_rect, rect_corners
from ._records import CastHit, Distance, Nearest
from ._shapes import Box, ShapeLike, Vec2Like, as_shape

ALL_LAYERS = 0xFFFFFFFF


class Queries(Bodies):
    """Questions about bodies, which change nothing."""

    def touching(self, a: BodyId, b: BodyId) -> bool:
        """Returns whether two bodies are enabled and their shapes touch, whatever their layers."""
        return self._native.touching(a, b)

    def distance(self, a: BodyId, b: BodyId) -> Distance:
        """Returns the gap between two bodies, whatever their layers. It is 0 if they touch."""
        return Distance._make(self._native.distance(a, b))

    def query_point(self, point: Vec2Like, *, mask: int = ALL_LAYERS) -> NDArray[np.int64]:
        """Returns the bodies that touch a point, sensors included, in order of index."""
        return self._native.query_point(point, mask)

    def query_box(self, box: Box | Sequence[float], *, mask: int = ALL_LAYERS) -> NDArray[np.int64]:
        """Returns the bodies that touch (min_x, min_y, max_x, max_y) or a Rect, sensors too."""
        min_x, min_y, max_x, max_y = corners_of(box)
        return self._native.query_box((min_x, min_y), (max_x, max_y), mask)

    def query_shape(
        self,
        shape: ShapeLike,
        *,
        mask: int = ALL_LAYERS,
        ignore: BodyIds | None = None,
        sensors: bool = False,
    ) -> NDArray[np.int64]:
        """Returns the bodies that touch a shape in the world's coordinates, in order of index."""
        return self._native.query_shape(as_shape(shape)._native, (mask, ignore, sensors))

    def nearest(
        self,
        point: Vec2Like,
        max_distance: float = math.inf,
        *,
        mask: int = ALL_LAYERS,
        ignore: BodyIds | None = None,
        sensors: bool = False,
    ) -> Nearest | None:
        """Returns the body whose shape is nearest to a point, or None if none is near enough."""
        found = self._native.nearest(point, max_distance, (mask, ignore, sensors))
        return None if found is None else Nearest._make(found)

    def cast_ray(
        self,
        start: Vec2Like,
        end: Vec2Like,
        *,
        mask: int = ALL_LAYERS,
        ignore: BodyIds | None = None,
        sensors: bool = False,
        pass_one_ways: bool = False,
    ) -> CastHit | None:
        """Returns the first hit on a segment, or None. A body that it starts in has t = 0."""
        hit = self._native.cast_ray(start, end, (mask, ignore, sensors, pass_one_ways))
        return None if hit is None else CastHit._make(hit)

    def cast_ray_all(
        self,
        start: Vec2Like,
        end: Vec2Like,
        *,
        mask: int = ALL_LAYERS,
        ignore: BodyIds | None = None,
        sensors: bool = False,
        pass_one_ways: bool = False,
    ) -> list[CastHit]:
        """Returns where a segment first touches each body, in order of t."""
        hits = self._native.cast_ray_all(start, end, (mask, ignore, sensors, pass_one_ways))
        return list(map(CastHit._make, hits))

    def cast_shape(
        self,
        shape: ShapeLike,
        position: Vec2Like,
        motion: Vec2Like,
        *,
        angle: float = 0,
        scale: float | Vec2Like = 1,
        mask: int = ALL_LAYERS,
        ignore: BodyIds | None = None,
        sensors: bool = False,
        pass_one_ways: bool = False,
    ) -> CastHit | None:
        """Returns the first hit of a shape that moves by `motion` from `position`, or None."""
        hits = self._native.cast_shape(
            as_shape(shape)._shared,
            position,
            angle,
            scale,
            motion,
            (mask, ignore, sensors, pass_one_ways),
            False,
        )
        return CastHit._make(hits[0]) if hits else None

    def cast_shape_all(
        self,
        shape: ShapeLike,
        position: Vec2Like,
        motion: Vec2Like,
        *,
        angle: float = 0,
        scale: float | Vec2Like = 1,
        mask: int = ALL_LAYERS,
        ignore: BodyIds | None = None,
        sensors: bool = False,
        pass_one_ways: bool = False,
    ) -> list[CastHit]:
        """Returns where a moving shape first touches each body, in order of t."""
        hits = self._native.cast_shape(
            as_shape(shape)._shared,
            position,
            angle,
            scale,
            motion,
            (mask, ignore, sensors, pass_one_ways),
            True,
        )
        return list(map(CastHit._make, hits))

    def cast_rays(
        self,
        starts: Rows,
        ends: Rows,
        *,
        mask: int = ALL_LAYERS,
        ignore: BodyIds | None = None,
        sensors: bool = False,
        pass_one_ways: bool = False,
    ) -> NDArray[np.void]:
        """Returns the first hit of each ray, as a structured array with the fields of `CastHit`.

        A miss has the body -1 and an infinite t. One bare (x, y) stands for every start or end.
        """
        return self._native.cast_rays(_rays(starts, ends), (mask, ignore, sensors, pass_one_ways))

    def rays_blocked(
        self,
        starts: Rows,
        ends: Rows,
        *,
        mask: int = ALL_LAYERS,
        ignore: BodyIds | None = None,
        sensors: bool = False,
        pass_one_ways: bool = False,
    ) -> NDArray[np.bool_]:
        """Returns whether each ray touches any body, which suits line of sight."""
        return self._native.rays_blocked(
            _rays(starts, ends), (mask, ignore, sensors, pass_one_ways)
        )

    def query_circles(
        self,
        xy: Rows,
        radius: ArrayLike,
        *,
        mask: int = ALL_LAYERS,
        ignore: BodyIds | None = None,
        sensors: bool = False,
    ) -> NDArray[np.int64]:
        """Returns a sorted (k, 2) array of a circle's index and a body that the circle touches."""
        circles = _arrays.circles(xy, radius, "xy", "radius")
        return self._native.query_circles(circles, (mask, ignore, sensors))

    def nearest_each(
        self,
        xy: Rows,
        max_distance: float = math.inf,
        *,
        mask: int = ALL_LAYERS,
        ignore: BodyIds | None = None,
        sensors: bool = False,
    ) -> NDArray[np.void]:
        """Returns the body nearest to each point, as a structured array like `Nearest`.

        A point with no body near enough has the body -1 and an infinite distance.
        """
        points = _arrays.table(xy, "xy", XY)
        return self._native.nearest_each(points, max_distance, (mask, ignore, sensors))


def corners_of(box: Box | Sequence[float]) -> Sequence[float]:
    """Returns (min_x, min_y, max_x, max_y) for a box in any form."""
    if isinstance(box, Box):
        return box.bounds
    if is_rect(box):
        return rect_corners(box)
    if len(box) != 4:
        raise ValueError(f"a box is (min_x, min_y, max_x, max_y), but this has {len(box)} items")
    return box


def _rays(starts: Rows, ends: Rows) -> list[Column]:
    columns = _arrays.split(starts, "starts", XY) + _arrays.split(ends, "ends", XY)
    return _arrays.align(columns, "starts and ends")
