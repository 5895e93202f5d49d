"""GeoJSON-like mappings, as `__geo_interface__` gives them, to and from arrays of vertices."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arrays import as_floats

Vertices: TypeAlias = NDArray[Any]


class Members:
    """The polygons, paths and radii in a geometry, a feature or a collection of either."""

    def __init__(self, geometry: object) -> None:
        self.polygons: list[list[Vertices]] = []
        self.paths: list[Vertices] = []
        self.radii: set[float] = set()
        self._add(geometry, 0)

    def _add(self, value: object, radius: float) -> None:
        geometry = getattr(value, "__geo_interface__", value)
        if not isinstance(geometry, Mapping):
            raise TypeError(f"a geometry must be a mapping, not {type(geometry).__name__}")
        radius = radius if geometry.get("radius") is None else geometry["radius"]
        if "coordinates" in geometry:
            self.radii.add(radius)
        match kind := geometry.get("type"):
            case "Feature":
                self._add(_member(geometry, "geometry"), radius)
            case "FeatureCollection" | "GeometryCollection":
                key = "features" if kind == "FeatureCollection" else "geometries"
                for member in _member(geometry, key):
                    self._add(member, radius)
            case "Point":
                self._add_paths([[_member(geometry, "coordinates")]])
            case "MultiPoint":
                self._add_paths([[point] for point in _member(geometry, "coordinates")])
            case "LineString" | "LinearRing":
                self._add_paths([_member(geometry, "coordinates")])
            case "MultiLineString":
                self._add_paths(_member(geometry, "coordinates"))
            case "Polygon":
                self._add_polygon(_member(geometry, "coordinates"))
            case "MultiPolygon":
                for rings in _member(geometry, "coordinates"):
                    self._add_polygon(rings)
            case _:
                raise ValueError(f"a geometry has the type {kind!r}, which is not one of GeoJSON's")

    def _add_paths(self, paths: Any) -> None:
        self.paths += [path for path in map(_vertices, paths) if len(path)]

    def _add_polygon(self, rings: Any) -> None:
        opened = [_opened(ring) for ring in map(_vertices, rings) if len(ring)]
        if opened:
            self.polygons.append(opened)


def ring_along(path: Vertices) -> Vertices:
    """Returns a ring of no area that covers just the path, by going out and back."""
    return np.concatenate([path, path[::-1], path[:1]])


def polygon_geometry(parts: list[list[Vertices]]) -> dict[str, Any]:
    """Returns a Polygon or a MultiPolygon, in which each ring ends with its first vertex."""
    closed = [[[*ring.tolist(), ring[0].tolist()] for ring in rings] for rings in parts]
    if len(closed) == 1:
        return {"type": "Polygon", "coordinates": closed[0]}
    return {"type": "MultiPolygon", "coordinates": closed}


def path_geometry(paths: list[Vertices], radius: float) -> dict[str, Any]:
    """Returns points or lines. GeoJSON has no round shapes, so a radius is an extra member."""
    points = [path[0].tolist() for path in paths if len(path) == 1]
    geometry: dict[str, Any]
    if 0 < len(points) < len(paths):
        geometry = {
            "type": "GeometryCollection",
            "geometries": [path_geometry([path], 0) for path in paths],
        }
    else:
        kind, members = ("Point", points) if points else ("LineString", [p.tolist() for p in paths])
        geometry = {"type": kind, "coordinates": members[0]}
        if len(members) > 1:
            geometry = {"type": "Multi" + kind, "coordinates": members}
    return geometry | {"radius": radius} if radius else geometry


def _member(geometry: Mapping[str, Any], key: str) -> Any:
    if geometry.get(key) is None:
        raise ValueError(f"a {geometry['type']} has no {key}")
    return geometry[key]


def _vertices(positions: object) -> Vertices:
    array = as_floats(positions, "a geometry's coordinates")
    if array.size == 0:
        return array.reshape(0, 2)
    if array.ndim != 2 or array.shape[1] < 2:
        raise ValueError("a geometry's coordinates are not nested as its type requires")
    return array[:, :2]


def _opened(ring: Vertices) -> Vertices:
    return ring[:-1] if len(ring) > 3 and (ring[0] == ring[-1]).all() else ring
