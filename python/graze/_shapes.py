"""The shapes. They never change, so they can be shared, compared, hashed and pickled."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Protocol, Self, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from . import _core, _foreign, _geojson
from ._arrays import XY, Rows, as_floats, table

Vec2: TypeAlias = tuple[float, float]
Vec2Like: TypeAlias = Sequence[float] | NDArray[Any]
Vertices: TypeAlias = NDArray[np.float32]


class HasGeoInterface(Protocol):
    """Anything that describes itself as GeoJSON does, such as a shapely geometry."""

    @property
    def __geo_interface__(self) -> Mapping[str, Any]:
        """The geometry's type and coordinates."""


class Image(Protocol):
    """A pygame `Surface` or `Mask`."""

    def get_size(self) -> tuple[int, int]:
        """Returns the width and the height."""


class Shape:
    """The base of all shapes. A shape is a closed set, so its boundary is part of it."""

    _kind: ClassVar[str]
    _native: _core.Shape

    def __init__(self) -> None:
        raise TypeError("Shape is only a base class; graze.as_shape makes a shape from a geometry")

    def _build(self, radius: float, parts: Iterable[Iterable[object]]) -> None:
        columns = [[table(path, "vertices", XY) for path in paths] for paths in parts]
        self._native = _core.Shape(self._kind, radius, columns)

    def _build_from_points(self, radius: float, **points: object) -> None:
        vertices = [as_floats(point, name) for name, point in points.items()]
        for name, vertex in zip(points, vertices, strict=True):
            if vertex.shape != (2,):
                raise ValueError(f"{name} must be two numbers, but its shape is {vertex.shape}")
        self._build(radius, [[vertices]])

    @cached_property
    def _form(self) -> tuple[float, list[list[Vertices]]]:
        radius, parts = self._native.describe()
        for paths in parts:
            for path in paths:
                path.flags.writeable = False
        return radius, parts

    @cached_property
    def _key(self) -> tuple[object, ...]:
        radius, parts = self._form
        return self._kind, radius, *(tuple(path.tobytes() for path in paths) for paths in parts)

    @cached_property
    def _shared(self) -> _core.Shape:
        """What a World is given. Small shapes that are equal share it, and so share memory."""
        if sum(len(path) for paths in self._form[1] for path in paths) > 64:
            return self._native
        return _recent_shapes(self._key).setdefault("native", self._native)

    def _vertex(self, index: int) -> Vec2:
        x, y = self._form[1][0][0][index].tolist()
        return x, y

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """The box around the shape, as (min_x, min_y, max_x, max_y)."""
        return self._native.bounds()

    def place(
        self, position: Vec2Like = (0, 0), angle: float = 0, scale: float | Vec2Like = 1
    ) -> "Shape":
        """Returns the shape scaled, then turned by `angle` degrees toward +y, then moved.

        These are the very coordinates that a World tests. A Box becomes a Polygon unless the angle
        is a multiple of 90.
        """
        return wrap(self._native.place(position, angle, scale))

    def overlaps(self, other: "ShapeLike") -> bool:
        """Returns whether the two shapes have any point in common."""
        return self._native.overlaps(as_shape(other)._native)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The shape as GeoJSON. A round shape is its points or lines, with a member `radius`."""
        radius, parts = self._form
        return _geojson.path_geometry(parts[0], radius)

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, Shape) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key)

    def __getstate__(self) -> tuple[float, list[list[Vertices]]]:
        return self._form

    def __setstate__(self, form: tuple[float, list[list[Vertices]]]) -> None:
        self._build(*form)


@lru_cache(maxsize=128)
def _recent_shapes(_key: tuple[object, ...]) -> dict[str, _core.Shape]:
    return {}


ShapeLike: TypeAlias = Shape | HasGeoInterface | Image | Mapping[str, Any] | Rows


class Point(Shape):
    """One point."""

    _kind = "Point"

    def __init__(self, at: Vec2Like = (0, 0)) -> None:
        self._build_from_points(0, at=at)

    @property
    def at(self) -> Vec2:
        """Where the point is."""
        return self._vertex(0)

    def __repr__(self) -> str:
        return f"Point({self.at})"


class _RoundShape(Shape):
    @property
    def radius(self) -> float:
        """How far the shape reaches from its centre or its segments."""
        return self._form[0]


class Circle(_RoundShape):
    """A disc."""

    _kind = "Circle"

    def __init__(self, radius: float, centre: Vec2Like = (0, 0)) -> None:
        self._build_from_points(radius, centre=centre)

    @property
    def centre(self) -> Vec2:
        """The middle of the disc."""
        return self._vertex(0)

    def __repr__(self) -> str:
        return f"Circle({self.radius}, {self.centre})"


class Box(Shape):
    """A rectangle, which turns with its body. `bounds` gives its corners."""

    _kind = "Box"

    def __init__(self, min_x: float, min_y: float, max_x: float, max_y: float) -> None:
        self._build_from_points(0, min=(min_x, min_y), max=(max_x, max_y))

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The box as a GeoJSON Polygon."""
        left, bottom, right, top = self.bounds
        corners = np.array([(left, bottom), (right, bottom), (right, top), (left, top)])
        return _geojson.polygon_geometry([[corners]])

    def __repr__(self) -> str:
        return f"Box{self.bounds}"


class Capsule(_RoundShape):
    """Everything within `radius` of the segment from `a` to `b`."""

    _kind = "Capsule"

    def __init__(self, a: Vec2Like, b: Vec2Like, radius: float = 0) -> None:
        self._build_from_points(radius, a=a, b=b)

    @property
    def a(self) -> Vec2:
        """One end of the segment."""
        return self._vertex(0)

    @property
    def b(self) -> Vec2:
        """The other end of the segment."""
        return self._vertex(1)

    def __repr__(self) -> str:
        return f"Capsule({self.a}, {self.b}, {self.radius})"


class Chain(_RoundShape):
    """Everything within `radius` of an open path."""

    _kind = "Chain"

    def __init__(self, vertices: Rows, radius: float = 0) -> None:
        self._build(radius, [[vertices]])

    @classmethod
    def from_paths(cls, paths: Iterable[Rows], radius: float = 0) -> Self:
        """Returns the union of several paths."""
        chain = cls.__new__(cls)
        chain._build(radius, [paths])
        return chain

    @property
    def paths(self) -> list[Vertices]:
        """The paths, as read-only (n, 2) arrays."""
        return list(self._form[1][0])

    def __repr__(self) -> str:
        return f"<Chain of {sum(map(len, self.paths))} vertices, radius {self.radius}>"


class Polygon(Shape):
    """A polygon, which may be concave, wound either way or self-crossing.

    The last vertex of each ring is joined to the first. Inside is even-odd over the rings.
    """

    _kind = "Polygon"

    def __init__(self, vertices: Rows, holes: Iterable[Rows] = ()) -> None:
        self._build(0, [[vertices, *holes]])

    @classmethod
    def from_parts(cls, parts: Iterable[Iterable[Rows]]) -> Self:
        """Returns the union of parts, each a list of rings such as a shell and its holes."""
        polygon = cls.__new__(cls)
        polygon._build(0, parts)
        return polygon

    @property
    def parts(self) -> list[list[Vertices]]:
        """The rings of each part, as read-only (n, 2) arrays."""
        return [list(rings) for rings in self._form[1]]

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The polygon as a GeoJSON Polygon or MultiPolygon."""
        return _geojson.polygon_geometry(self.parts)

    def __repr__(self) -> str:
        count = sum(len(ring) for rings in self.parts for ring in rings)
        return f"<Polygon of {count} vertices within {self.bounds}>"


_CLASSES: dict[str, type[Shape]] = {
    cls._kind: cls for cls in (Point, Circle, Box, Capsule, Chain, Polygon)
}


def wrap(native: _core.Shape) -> Shape:
    """Returns a shape of the compiled module as an instance of its Python class."""
    shape = object.__new__(_CLASSES[native.kind()])
    shape._native = native
    return shape


def as_shape(value: ShapeLike) -> Shape:
    """Returns a Shape for anything that graze takes as one.

    That is a Shape, an object with `__geo_interface__`, a GeoJSON mapping, the vertices of a
    polygon, or pygame's `Rect`, `FRect`, `Surface` or `Mask`. An image is traced to within a pixel.
    A collection is the union of its members, and heights are passed over.
    """
    if isinstance(value, Shape):
        return value
    if _foreign.is_rect(value):
        return Box(*_foreign.rect_corners(value))
    if _foreign.is_image(value):
        from ._files import trace_alpha

        return trace_alpha(cast(Image, value))
    geometry: Any = getattr(value, "__geo_interface__", value)
    if not isinstance(geometry, Mapping):
        return Polygon(geometry)
    members = _geojson.Members(geometry)
    paths = members.paths
    if len(members.radii) > 1:
        raise ValueError(f"one shape has one radius, but its members have {sorted(members.radii)}")
    radius = next(iter(members.radii), 0)
    if members.polygons:
        if radius != 0:
            raise ValueError("a polygon cannot have a radius")
        return Polygon.from_parts(members.polygons + [[_geojson.ring_along(p)] for p in paths])
    if not paths:
        raise ValueError(f"the {geometry['type']} is empty, but a shape needs a vertex")
    if len(paths) > 1 or len(paths[0]) > 2:
        return Chain.from_paths(paths, radius)
    if len(paths[0]) == 2:
        return Capsule(paths[0][0], paths[0][1], radius)
    return Circle(radius, paths[0][0]) if radius != 0 else Point(paths[0][0])


def is_geometry(value: object) -> bool:
    """Returns whether it is one shape in any form but bare vertices."""
    return (
        isinstance(value, Shape | Mapping)
        or hasattr(value, "__geo_interface__")
        or _foreign.is_rect(value)
        or _foreign.is_image(value)
    )


def as_polygon(value: ShapeLike) -> Polygon:
    """Returns a Polygon for a shape that is one, or is a Box."""
    shape = as_shape(value)
    if isinstance(shape, Box):
        shape = as_shape(shape.__geo_interface__)
    if not isinstance(shape, Polygon):
        raise TypeError(f"a polygon is needed, but this is a {shape._kind}")
    return shape
