import csv

import numpy as np
import pytest
from support import LEVEL, need_setting, run

import graze


def test_a_traced_ship_flies_through_a_level():
    level = graze.load_level(LEVEL / "level.tmx")
    assert level.y_down
    assert level.bodies["is_static"].all()
    world = graze.World()
    walls = world.add_level(level)
    ship = world.add_body(graze.trace_sprite(LEVEL / "ship.png"), position=(610, 250))
    ((wall, other),) = world.collide()
    assert (len(walls), other) == (len(level.ids), ship)
    assert (level.ids[wall], level.labels[wall].name) == ("Props#2", "saucer")
    assert world.shape(wall) == level.shapes[wall]


def test_a_level_can_be_chosen_from_and_changed():
    level = graze.load_level(str(LEVEL / "level.tmx"), map_layers="Props")
    assert {label.layer for label in level.labels} == {"Props"}
    level.bodies["layer"][0] = 4
    world = graze.World()
    assert [world.body(body).layer for body in world.add_level(level)[:2]] == [4, 1]


def test_origin_labels_and_warnings(tmp_path):
    path = tmp_path / "sc\u00e8ne.csv"
    path.write_text("id,x,y,radius,colour\nb\u00e4r,5411000.25,2,1,red\n", encoding="utf-8")
    with pytest.warns(UserWarning, match="colour"):
        level = graze.load_level(path, origin=(5411000, 0))
    assert (level.ids, level.labels[0].properties) == (["b\u00e4r"], {"colour": "red"})
    assert level.bodies["position"].tolist() == [[0.25, 2]]
    with pytest.warns(UserWarning, match="colour"):
        assert abs(graze.load_level(path, origin="auto").origin[0] - 5411000) < 100


def test_map_metres_get_an_origin(tmp_path):
    path = tmp_path / "far.csv"
    path.write_text("x,y,radius\n0,5411000.01,0.05\n0,5411000.21,0.05\n")
    with pytest.warns(UserWarning, match="measured from 0,5411000"):
        level = graze.load_level(path)
    ys = level.bodies["position"][:, 1].astype(float) + level.origin[1]
    assert ys.tolist() == pytest.approx([5411000.01, 5411000.21], abs=1e-6)
    path.write_text("POLYGON ((0 5411000.1, 1 5411000.1, 1 5411001.1))")
    with pytest.raises(ValueError, match="float32"):
        graze.load_shape(path)
    assert graze.load_shape(path, origin=(0, 5411000)).bounds == pytest.approx((0, 0.1, 1, 1.1))


def test_roles_and_labels_reach_the_world():
    level = graze.load_level(LEVEL / "level.tmx", roles={"Cave": "left-out", "moon": "sensor"})
    world = graze.World()
    sensors = [body for body in world.add_level(level) if world.body(body).is_sensor]
    assert {label.name for label in world.users(sensors)} == {"moon"}
    assert {label.layer for label in world.users(world)} == {"Props"}
    with pytest.raises(ValueError, match="unknown role 'ghost'"):
        graze.load_level(LEVEL / "level.tmx", roles={"moon": "ghost"})


def test_load_shape_and_trace_alpha(tmp_path):
    (tmp_path / "a.wkt").write_text("POLYGON ((0 0, 4 0, 4 3, 0 0))")
    assert graze.load_shape(tmp_path / "a.wkt").bounds == (0, 0, 4, 3)
    pixels = np.zeros((10, 20), np.uint8)
    pixels[1:3, 4:9] = 200
    assert graze.trace_alpha(pixels, tolerance=0).bounds == (4, 1, 9, 3)
    assert graze.trace_alpha(pixels.T > 0, tolerance=0, flip_y=True).bounds == (1, 11, 3, 16)
    with pytest.raises(ValueError, match="solid"):
        graze.trace_alpha(pixels, alpha=201)


def record(path):
    world = graze.World()
    bodies = world.add_bodies(graze.Circle(1), [(0, 0), (1, 0)])
    with graze.Recorder(path) as recorder:
        for frame in range(3):
            world.set_position(bodies[1], (frame, 0))
            assert recorder.record(world)
    with pytest.raises(ValueError, match="closed"):
        recorder.record(world)


def test_a_recording_reads_back(tmp_path):
    record(tmp_path / "game.csv")
    level = graze.load_level(tmp_path / "game.csv", frame=2)
    assert level.bodies["position"].tolist() == [[0, 0], [2, 0]]


def test_the_command_reads_a_recording(tmp_path):
    record(tmp_path / "game.csv")
    output = run(need_setting("GRAZE_COMMAND"), "pairs", tmp_path / "game.csv", "--frame", 1)
    assert ["b0_1", "b1_1"] in csv.reader(output.splitlines())


def test_the_command_replays_the_calls(tmp_path):
    world = graze.World()
    bodies = world.add_bodies(graze.Circle(1), [(0, 0), (3, 0)])
    with graze.Recorder(tmp_path / "game.graze") as recorder:
        for frame in range(4):
            assert recorder.record(world)
            world.move_and_slide(bodies[0], (0.5, 0))
            world.cast_ray((-9, 0), (9, 0))
            world.add_body(graze.Circle(0.5), position=(frame, 5))
            world.restore(world.snapshot())
            world.step(0.1)
    world.step(0.1)
    command = need_setting("GRAZE_COMMAND")
    output = run(command, "run", tmp_path / "game.graze", "--counts", "1x", "--out", tmp_path)
    assert "each answers as it did in the game" in output
    with (tmp_path / "replay.csv").open() as table:
        calls = {row["call"]: row["calls"] for row in csv.DictReader(table)}
    for name in ("move_and_slide", "cast_ray", "add_bodies", "restore", "step"):
        assert calls[name] == "1"


@pytest.mark.parametrize(
    "call", [graze.load_level, graze.load_shape, graze.trace_sprite, graze.Recorder]
)
def test_a_bad_path_is_named(call):
    with pytest.raises(ValueError, match="no-such-folder"):
        call(b"no-such-folder/\xff.png")
    with pytest.raises(ValueError, match="null byte"):
        call("a\0b")
    with pytest.raises(TypeError):
        call(3)
