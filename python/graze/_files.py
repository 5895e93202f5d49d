"""Levels, shapes and sprites from files, and recordings of a World."""

import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Literal, Self, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _core, _foreign
from ._records import Label, Level
from ._shapes import Image, Polygon, Shape, Vec2Like, wrap
from ._world import World

Path: TypeAlias = str | bytes | os.PathLike[str]
Role: TypeAlias = Literal["solid", "sensor", "one-way", "left-out"]


def load_level(
    path: Path,
    *,
    map_layers: str | Iterable[str] = (),
    roles: Mapping[str, Role] | None = None,
    origin: Vec2Like | Literal["auto"] | None = None,
    frame: int | None = None,
) -> Level:
    """Reads a Tiled map, an LDtk project or level, GeoJSON or a scene CSV.

    Args:
        path: The file.
        map_layers: The solid layers of a map. Only these are loaded, and on them a tile without a
            collision shape is its whole square. By default every layer is loaded, but such a tile
            only where the map shows that it is solid.
        roles: What the bodies of some layers, classes or tags are: `{"ladder": "sensor"}`. A key
            that matches nothing is an error, unless it ends in "?".
        origin: A point to subtract from every coordinate before it is rounded to float32, or
            "auto" for a round number near the middle. By default there is one only if float32
            needs it, and then a warning says so.
        frame: The one frame to take from a recording.
    """
    names = [map_layers] if isinstance(map_layers, str) else list(map_layers)
    if not all(isinstance(name, str) for name in names):
        raise TypeError("map_layers must hold the names of layers")
    rules = dict(roles or {})
    if not all(isinstance(text, str) for rule in rules.items() for text in rule):
        raise TypeError('roles must map names to roles, as {"ladder": "sensor"} does')
    point = origin if isinstance(origin, str) and origin == "auto" else _origin(origin)
    fields = _core.load_level(_encoded(path), names, rules, point, frame)
    _warn(fields["warnings"])
    shapes = list(map(wrap, fields["shapes"]))
    labels = list(map(Label._make, fields["labels"]))
    return Level(
        shapes=[shapes[index] for index in fields["shape_of"].tolist()],
        bodies=fields["bodies"],
        ids=fields["ids"],
        labels=[labels[index] for index in fields["label_of"].tolist()],
        area=fields["area"],
        origin=fields["origin"],
        y_down=fields["y_down"],
        summary=fields["summary"],
    )


def load_shape(path: Path, *, origin: Vec2Like | None = None) -> Shape:
    """Reads one shape from WKT, GeoJSON, a list of vertices or a CSV with one vertex a row.

    One that lies too far from (0, 0) for float32 needs an `origin` to subtract first.
    """
    native, problems = _core.load_shape(_encoded(path), _origin(origin))
    _warn(problems)
    return wrap(native)


def trace_sprite(
    path: Path,
    *,
    alpha: int = 128,
    tolerance: float = 1,
    max_vertices: int = 0,
    flip_y: bool = False,
) -> Polygon:
    """Returns the outline of a PNG file's solid pixels, with its holes and separate parts.

    Pixel (x, y) is the square from (x, y) to (x + 1, y + 1), with y down.

    Args:
        path: The file.
        alpha: The least alpha that counts as solid, from 1 to 255.
        tolerance: How far, in pixels, the outline may stray. 0 follows the pixels exactly.
        max_vertices: A limit on the vertices, which may override `tolerance`, or 0 for none.
        flip_y: Whether to measure y upward from the image's bottom edge.
    """
    options = (alpha, tolerance, max_vertices, flip_y)
    native, problems = _core.trace_sprite(_encoded(path), options)
    _warn(problems)
    return cast(Polygon, wrap(native))


def trace_alpha(
    pixels: ArrayLike | Image,
    *,
    alpha: int = 128,
    tolerance: float = 1,
    max_vertices: int = 0,
    flip_y: bool = False,
) -> Polygon:
    """Returns the outline of an image in memory. The keywords are those of `trace_sprite`.

    `pixels` is a pygame `Surface` or `Mask`. Or it has one row for each row of the image, from the
    top, and holds alpha from 0 to 255 or bools.
    """
    if _foreign.is_image(pixels):
        pixels = _foreign.solid_pixels(pixels, alpha)
    image = _arrays.as_array(pixels, "pixels")
    if image.ndim != 2 or max(image.shape) > 2**16 or image.size > 2**26:
        limits = "of at most 65,536 a side and 2^26 in all"
        raise ValueError(f"pixels must be (height, width), {limits}, but is {image.shape}")
    if image.dtype.kind == "b":
        image = image * np.uint8(255)
    elif not ((image >= 0) & (image <= 255)).all():
        raise ValueError("pixels must hold values from 0 to 255")
    height, width = image.shape
    options = (alpha, tolerance, max_vertices, flip_y)
    native, _ = _core.trace_alpha(image.astype(np.uint8, order="C"), width, height, options)
    return cast(Polygon, wrap(native))


class Recorder:
    """Writes a recording that `graze run` benchmarks. It empties the file first.

    "game.graze" gets the World and every call made on it. A name that ends in ".csv" gets only
    where the bodies are in each frame.

    Use it in a `with` statement, or call `close`.
    """

    def __init__(self, path: Path) -> None:
        self._native: _core.Recorder | None = _core.Recorder(_encoded(path))

    def record(self, world: World) -> bool:
        """Call it once a frame. The first call stores the World, and each later one ends a frame.

        It returns False, and writes no more, once the file would be larger than graze reads.
        """
        if not isinstance(world, World):
            raise TypeError(f"world must be a World, not {type(world).__name__}")
        native = self._native
        if native is None:
            raise ValueError("the recorder is closed")
        return native.record(world._native)

    def close(self) -> None:
        """Closes the file. Every whole frame is in it already."""
        self._native = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _origin(origin: object) -> tuple[float, float] | None:
    if origin is None:
        return None
    point = _arrays.as_floats(origin, "origin")
    if point.shape != (2,) or not np.isfinite(point).all():
        raise ValueError(f"origin is {origin!r}, but it must be two finite numbers")
    return float(point[0]), float(point[1])


def _encoded(path: Path) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise ValueError("a path must not hold a null byte")
    return encoded


def _warn(problems: list[str]) -> None:
    for problem in problems:
        warnings.warn(problem, stacklevel=3)
