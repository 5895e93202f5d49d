"""Exact, vectorised 2D collision in batches: numpy in, numpy out.

    >>> import graze
    >>> graze.circle_pairs([(0, 0), (1.5, 0), (9, 9)], radius=1).tolist()
    [[0, 1]]

Shapes are closed, so touching collides. Coordinates are rounded to float32, and every yes or no is
exact for those values. `graze.pygame` and `graze.kivy` are imported separately.
"""

from . import _core
from ._arrays import Columns
from ._batch import (
    box_pairs,
    boxes_overlap,
    capsules_overlap,
    circle_pairs,
    circles_overlap,
    points_in_polygon,
    polygons_overlap,
    sweep_circles,
)
from ._files import Recorder, load_level, load_shape, trace_alpha, trace_sprite
from ._records import (
    Body,
    CastHit,
    Distance,
    Events,
    Floor,
    Label,
    Level,
    Move,
    MoveHit,
    MoveOptions,
    Nearest,
)
from ._shapes import Box, Capsule, Chain, Circle, Point, Polygon, Shape, ShapeLike, as_shape
from ._snapshot import Snapshot
from ._world import World, body_index

__version__: str = _core.version

__all__ = [
    "Body",
    "Box",
    "Capsule",
    "CastHit",
    "Chain",
    "Circle",
    "Columns",
    "Distance",
    "Events",
    "Floor",
    "Label",
    "Level",
    "Move",
    "MoveHit",
    "MoveOptions",
    "Nearest",
    "Point",
    "Polygon",
    "Recorder",
    "Shape",
    "ShapeLike",
    "Snapshot",
    "World",
    "as_shape",
    "body_index",
    "box_pairs",
    "boxes_overlap",
    "capsules_overlap",
    "circle_pairs",
    "circles_overlap",
    "load_level",
    "load_shape",
    "points_in_polygon",
    "polygons_overlap",
    "sweep_circles",
    "trace_alpha",
    "trace_sprite",
]
