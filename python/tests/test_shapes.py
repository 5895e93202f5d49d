import json
import pickle

import pytest
from support import need_module

import graze

SQUARE = [(0, 0), (4, 0), (4, 4), (0, 4)]
SHAPES = [
    graze.Point((1, 2)),
    graze.Circle(3, (1, 2)),
    graze.Capsule((0, 0), (1, 2), 0.5),
    graze.Chain([(0, 0), (1, 2), (3, 0)], 1),
    graze.Chain.from_paths([[(0, 0)], [(5, 5)]]),
    graze.Polygon(SQUARE, holes=[[(1, 1), (3, 1), (3, 3)]]),
    graze.Polygon.from_parts([[SQUARE], [[(7, 7), (9, 7), (9, 9)]]]),
]


@pytest.mark.parametrize("shape", SHAPES, ids=repr)
def test_a_shape_survives_pickle_and_geojson(shape):
    for copy in (pickle.loads(pickle.dumps(shape)), graze.as_shape(shape.__geo_interface__)):
        assert type(copy) is type(shape)
        assert copy == shape
        assert hash(copy) == hash(shape)
    assert SHAPES.count(shape) == 1


MORE_SHAPES = [graze.Box(0, 0, 2, 3), graze.Chain.from_paths([[(1, 2)], [(0, 0), (4, 1)]], 0.25)]


@pytest.mark.parametrize("shape", [*SHAPES, *MORE_SHAPES, graze.Box(-1, -2, 0.1, 3)], ids=repr)
def test_every_file_gives_the_shape_back(shape, tmp_path):
    geometry = shape.__geo_interface__
    feature = {"type": "Feature", "properties": {}, "geometry": geometry}
    collection = {"type": "FeatureCollection", "features": [feature]}
    copies = []
    for document in (geometry, feature, collection):
        (tmp_path / "a.geojson").write_text(json.dumps(document))
        copies += [graze.as_shape(document), graze.load_shape(tmp_path / "a.geojson")]
        copies += graze.load_level(tmp_path / "a.geojson").shapes
    world = graze.World()
    world.add_body(shape)
    with graze.Recorder(tmp_path / "a.csv") as recorder:
        recorder.record(world)
    copies += graze.load_level(tmp_path / "a.csv", frame=0).shapes
    assert [copy.__geo_interface__ for copy in copies] == [geometry] * 10
    need_module("shapely.geometry").shape(geometry)


def test_members_of_one_shape_need_one_radius():
    members = [graze.Circle(1), graze.Circle(2, (5, 0))]
    with pytest.raises(ValueError, match=r"have \[1.0, 2.0\]"):
        graze.as_shape({"type": "GeometryCollection", "geometries": members})


def test_a_shape_gives_back_its_numbers():
    point, circle, capsule, chain, _, polygon, _ = SHAPES
    assert point.at == circle.centre == capsule.b == (1, 2)
    assert (circle.radius, circle.bounds) == (3, (-2, -1, 4, 5))
    assert chain.paths[0].tolist() == [[0, 0], [1, 2], [3, 0]]
    assert [len(ring) for ring in polygon.parts[0]] == [4, 3]
    with pytest.raises(ValueError, match="read-only"):
        polygon.parts[0][0][0] = 9


def test_place_and_overlaps():
    box = graze.Box(0, 0, 2, 1)
    assert box.place((10, 0), angle=90, scale=2).bounds == (8, 0, 10, 4)
    assert isinstance(box.place(angle=30), graze.Polygon)
    assert box.overlaps(graze.Circle(5, (5, 5)))
    assert not box.overlaps(graze.Circle(4.99, (5, 5)))
    assert box.overlaps(SQUARE)


def test_shapely_both_ways():
    geometry = need_module("shapely.geometry")
    ring = geometry.Point(0, 0).buffer(5).difference(geometry.box(-1, -1, 1, 1))
    assert graze.points_in_polygon(ring, [(0, 0), (3, 0), (6, 0)]).tolist() == [False, True, False]
    assert geometry.shape(SHAPES[-1]).area == 18
    assert geometry.shape(graze.Box(3, 2, 0, 0)).area == 6
    assert graze.as_shape(geometry.Point(1, 2, 3)) == graze.Point((1, 2))
    mixed = geometry.GeometryCollection([geometry.box(0, 0, 1, 1), geometry.LineString(SQUARE[1:])])
    assert graze.points_in_polygon(mixed, [(1, 1), (4, 2), (3, 3)]).tolist() == [True, True, False]


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: graze.Circle(-1), ValueError, "must not be negative"),
        (lambda: graze.Circle("1"), TypeError, "radius is '1'"),
        (lambda: graze.Point((1, 2, 3)), ValueError, "at must be two numbers"),
        (lambda: graze.Chain([]), ValueError, "path"),
        (lambda: graze.Polygon.from_parts([]), ValueError, "no parts"),
        (lambda: graze.Circle(1).place(scale=(1, 2)), ValueError, "scale"),
        (lambda: graze.as_shape({"type": "Blob"}), ValueError, "'Blob'"),
        (lambda: graze.as_shape({"type": "Feature", "geometry": None}), ValueError, "no geometry"),
        (lambda: graze.as_shape({"type": "Polygon", "coordinates": []}), ValueError, "empty"),
        (lambda: graze.as_shape({"type": "Polygon", "coordinates": SQUARE}), ValueError, "nested"),
    ],
)
def test_bad_shapes(make, error, message):
    with pytest.raises(error, match=message):
        make()
