"""The plain data that goes into and comes out of a World."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

from ._shapes import Shape, Vec2, Vec2Like


class Body(NamedTuple):
    """A copy of a body's state. Its fields are the keywords that add and change bodies.

    Attributes:
        position: The shape is scaled, then turned, then moved here.
        angle: Degrees, from +x toward +y.
        scale: A negative scale mirrors. A shape with a radius needs two of the same size.
        velocity: What `step` and `sweep` move the body by, in each unit of time.
        mass: It must be above 0.
        restitution: From 0 (no bounce) to 1 (elastic). The smaller of two bodies' applies.
        layer: Two bodies pair only if each one's layer shares a bit with the other's mask.
        mask: The layers that the body meets.
        is_static: Static bodies never pair with each other, and `step` does not move them.
        enabled: A disabled body keeps its id and state, but neither collides nor moves.
        is_sensor: A sensor pairs and raises events, but never blocks or bounces.
        is_kinematic: A kinematic body moves by its velocity, and nothing pushes it.
        one_way: If it is not zero, the body is solid only to what comes from this side.
        user: Any object of your own, which `World.user` and `World.users` lead back to.
        raises_events: A pair raises events if either of its bodies does.
    """

    position: Vec2 = (0, 0)
    angle: float = 0
    scale: Vec2 = (1, 1)
    velocity: Vec2 = (0, 0)
    mass: float = 1
    restitution: float = 1
    layer: int = 1
    mask: int = 0xFFFFFFFF
    is_static: bool = False
    enabled: bool = True
    is_sensor: bool = False
    is_kinematic: bool = False
    one_way: Vec2 = (0, 0)
    user: Any = None
    raises_events: bool = True


class BodyFields(TypedDict, total=False):
    """The fields of a Body, as keyword arguments."""

    position: Vec2Like
    angle: float
    scale: float | Vec2Like
    velocity: Vec2Like
    mass: float
    restitution: float
    layer: int
    mask: int
    is_static: bool
    enabled: bool
    is_sensor: bool
    is_kinematic: bool
    one_way: Vec2Like
    user: Any
    raises_events: bool


class MoveOptions(TypedDict, total=False):
    """The keywords of `World.move_and_slide`, `test_move` and `move_each`.

    Attributes:
        up: The direction that floors face, (0, 1) by default. Use (0, -1) where y grows downward,
            and (0, 0) in a game seen from above.
        max_slope: The steepest floor, 45 degrees by default.
        snap: How far a body that starts on a floor follows it down.
        drop_through: Whether to pass through one-way bodies.
        max_lift: How far a one-way platform that rose into the body may lift it.
        step_height: The body walks up a step of this height.
        mask: The layers that are solid to it, in place of the body's own mask.
    """

    up: Vec2Like
    max_slope: float
    snap: float
    drop_through: bool
    max_lift: float
    step_height: float
    mask: int | None


class _Pairs(NamedTuple):
    began: NDArray[np.int64]
    ended: NDArray[np.int64]


class Events(_Pairs):
    """The pairs that `began` and `ended` touching, as sorted (k, 2) arrays of body ids.

    Attributes:
        overflowed: Events went unread for so long that the oldest brief touches were dropped.
    """

    overflowed: bool = False


class Distance(NamedTuple):
    """The gap between two bodies, and the point of each that is nearest to the other."""

    distance: float
    on_a: Vec2
    on_b: Vec2


class CastHit(NamedTuple):
    """Where a cast first touches a body: the fraction `t` of the way, and the surface's normal."""

    body: int
    t: float
    point: Vec2
    normal: Vec2


class Nearest(NamedTuple):
    """The nearest body, the distance to its shape, and the nearest point of that shape."""

    body: int
    distance: float
    point: Vec2


class Floor(NamedTuple):
    """What a body stands on, the normal out of it, and the pose that the floor's body had."""

    body: int
    normal: Vec2
    body_position: Vec2
    body_angle: float = 0


class MoveHit(NamedTuple):
    """A surface that stopped or deflected a move, and where the moving body was when it did."""

    body: int
    normal: Vec2
    position: Vec2


class Move(NamedTuple):
    """The outcome of `World.move_and_slide`.

    Attributes:
        position: Where the body now is.
        on_floor: Whether it stands on a floor at the end.
        on_wall: Whether it ran into a wall on the way.
        on_ceiling: Whether it ran into a ceiling on the way.
        floor: What it stands on, or None.
        hits: The first six surfaces that it hit, in order.
        crushed: Whether something presses the body, and it has nowhere to go.
    """

    position: Vec2
    on_floor: bool
    on_wall: bool
    on_ceiling: bool
    floor: Floor | None
    hits: list[MoveHit]
    crushed: bool = False


class Label(NamedTuple):
    """What a map's editor says about a body. Whatever the file does not give is empty."""

    layer: str
    name: str
    class_name: str
    properties: dict[str, str]


@dataclass(eq=False)
class Level:
    """A map or a scene file, loaded. It may be changed before `World.add_level` takes it.

    Attributes:
        shapes: The shape of each body.
        bodies: A structured array with a row for each body, and the fields of `Body`.
        ids: What the file calls each body.
        labels: The label of each body. Bodies that are labelled alike share one.
        area: The box around it all, as (min_x, min_y, max_x, max_y).
        origin: The point, in the file's coordinates, that became (0, 0).
        y_down: Whether y grows downward, as it does in Tiled and LDtk.
        summary: Lines that say what was loaded from each layer of a map, and what was left out.
    """

    shapes: list[Shape] = field(repr=False)
    bodies: NDArray[np.void] = field(repr=False)
    ids: list[str] = field(repr=False)
    labels: list[Label] = field(repr=False)
    area: tuple[float, float, float, float]
    origin: Vec2
    y_down: bool
    summary: str
