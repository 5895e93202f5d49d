"""A World as coloured lines, for pygame and Kivy to draw."""

import math
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from ._arrays import as_floats
from ._shapes import Box, Vec2Like
from ._world import World

Colour: TypeAlias = tuple[int, int, int]

# Static, moving and kinematic bodies, sensors, and one-way bodies.
COLOURS = [(140, 150, 165), (80, 160, 255), (190, 130, 255), (90, 210, 130), (240, 210, 80)]
CONTACT_COLOUR = (255, 90, 60)

_NORMAL_PIXELS = 8
_MARK = np.array([(0, 0), (-2, 0), (0, -2), (2, 0), (0, 2), (-2, 0)])


def lines_of(
    world: World,
    offset: Vec2Like,
    scale: float | Vec2Like,
    contacts: bool,
    window: tuple[int, int] | None = None,
) -> Iterator[tuple[Colour, list[list[float]]]]:
    """Gives open paths in pixels. A point of the World is drawn at `point * scale + offset`.

    With the size of a `window`, bodies outside it are left out.
    """
    if not isinstance(world, World):
        raise TypeError(f"world must be a World, not {type(world).__name__}")
    shift, factor = as_floats(offset, "offset"), as_floats(scale, "scale")
    pixels = float(abs(factor).min())
    if shift.shape != (2,) or factor.shape not in ((), (2,)) or not 0 < pixels < math.inf:
        raise ValueError("offset must be (x, y), and scale one number or two that are not 0")
    view = None
    if window is not None:
        corners = (np.array([(0, 0), window]) - shift) / factor
        view = Box(*corners.min(0), *corners.max(0))._native
    vertices, ends = world._native.outlines(view, 1 / pixels)
    vertices = vertices * factor + shift
    start = 0
    for end, pen in ends.tolist():
        yield COLOURS[pen], vertices[start:end].tolist()
        start = end
    if contacts:
        found = world.contacts()
        points = found["point"] * factor + shift
        tips = points + found["normal"] * np.sign(factor) * _NORMAL_PIXELS
        for path in np.concatenate([tips[:, None], points[:, None] + _MARK], axis=1):
            yield CONTACT_COLOUR, path.tolist()
