import inspect

import numpy as np
import pytest

import graze

BALL = graze.Circle(1)
WALL = graze.Box(0, -5, 1, 5)


@pytest.fixture
def world():
    return graze.World()


def test_collide_agrees_with_circle_pairs_from_frame_to_frame(world, random):
    radius = random.integers(1, 4, 800)
    bodies = world.add_bodies(BALL, np.zeros((800, 2)), scale=radius)
    assert bodies.tolist() == list(range(800))
    for _ in range(3):
        xy = random.integers(0, 150, (800, 2))
        world.set_positions(bodies, xy)
        assert (world.get_positions(bodies) == xy).all()
        assert (
            world.collide(sort=True).tolist() == graze.circle_pairs(xy, radius, sort=True).tolist()
        )


FIELDS = graze.Body(
    (1, 2), 30, (2, -2), (3, 4), 5, 0.5, 6, 0xFFFFFFFB, True, False, True, True, (0, 1)
)


@pytest.mark.parametrize("name", graze.Body._fields)
def test_each_field_of_a_body_by_each_route(world, name):
    fields = {name: getattr(FIELDS, name)}
    changed = world.add_body(BALL)
    assert world.body(changed) == graze.Body()
    world.set_body(changed, **fields)
    for_all = world.add_bodies(BALL, **{"position": [(0, 0)] * 3} | fields)
    for_each = world.add_bodies(BALL, **{"position": [(0, 0)] * 3, name: [fields[name]] * 3})
    for body in [changed, world.add_body(BALL, **fields), *for_all, *for_each]:
        assert world.body(body) == graze.Body(**fields)


def test_setters_and_shapes(world):
    triangle = [(0, 0), (1, 0), (0, 1)]
    a, b = world.add_bodies(iter([BALL, triangle]), iter([(0, 0), (9, 9)]), mask=~4)
    assert (world.shape(a), world.shape(b)) == (BALL, graze.Polygon(triangle))
    assert world.shape(world.add_bodies(triangle, [(0, 0)] * 3)[0]) is world.shape(b)
    world.set_shape(a, WALL)
    world.set_position(a, np.array([1, 2]))
    world.set_angle(a, 90)
    world.set_velocity(a, (3, 4))
    world.set_enabled(a, False)
    assert world.shape(a) == WALL
    assert world.body(a) == graze.Body((1, 2), 90, velocity=(3, 4), mask=2**32 - 5, enabled=False)
    world.set_angles([a, b], 45)
    world.set_velocities([a, b], [(1, 2), (5, 6)])
    assert world.body(b).angle == 45
    assert world.get_velocities([b, a]).tolist() == [[5, 6], [1, 2]]


def test_an_id_never_names_a_later_body(world):
    old, other = world.add_bodies(BALL, [(0, 0), (1, 0)])
    world.remove_body(old)
    new = world.add_body(BALL)
    assert new != old
    assert graze.body_index(new) == graze.body_index(old) == 0
    assert (old in world, new in world, "a" in world, len(world)) == (False, True, False, 2)
    assert world.collide().tolist() == [world.get_body_ids().tolist()] == [[new, other]]
    assert graze.body_index(world.collide()).tolist() == [[0, 1]]
    with pytest.raises(ValueError, match="was removed"):
        world.set_positions([other, old], (5, 5))
    assert world.body(other).position == (1, 0)
    world.remove_bodies({new, other})
    assert len(world) == 0


def test_pairs_hold_ids_after_a_removal_in_bulk(world):
    world.remove_bodies(world.add_bodies(BALL, [(0, 0), (1, 0)]))
    bodies = world.add_bodies(BALL, [(0, 0), (1, 0)])
    assert set(world.collide()[0]) == set(bodies)


def test_contacts_and_events_outlive_their_world():
    world = graze.World()
    world.add_bodies(BALL, [(0, 0), (0, 1.5)])
    contacts, events, pairs = world.contacts(), world.events(), world.collide()
    world.set_position(1, (0, 9))
    began, ended = world.events()
    assert len(world.contacts()) == len(world.collide()) == len(began) == 0
    del world
    assert ended.tolist() == events.began.tolist() == pairs.tolist() == [[0, 1]]
    (contact,) = contacts
    assert (contact["a"], contact["b"], contact["depth"]) == (0, 1, 0.5)
    assert contact["normal"].tolist() == [0, 1]
    assert 0.5 <= contact["point"][1] <= 1
    assert all(array.flags.owndata for array in (contacts, ended, pairs))


def test_sweep_step_and_the_active_region(world):
    ball = world.add_body(BALL, velocity=(8, 0))
    wall = world.add_body(WALL, position=(5, 0), is_static=True)
    assert world.sweep(1).tolist() == [(ball, wall, 0.5)]
    world.set_active_region((100, 100, 200, 200))
    assert len(world.sweep(1)) == 0
    world.set_active_region(None)
    world.step(dt=1)
    assert world.body(ball).velocity == (-8, 0)


def test_move_and_slide_rides_a_platform(world):
    platform = world.add_body(graze.Box(-9, -1, 9, 0), is_kinematic=True)
    hero = world.add_body(graze.Box(0, 0, 1, 2), position=(0, 1))
    move = world.move_and_slide(hero, (2, -4))
    assert move[:4] == ((2, 0), True, False, False)
    assert move.floor == graze.Floor(platform, (0, 1), (0, 0))
    assert move.hits == [graze.MoveHit(platform, (0, 1), (0.5, 0))]
    world.set_position(platform, (3, 0))
    assert world.move_and_slide(hero, (0, -1), previous_floor=move.floor).position == (5, 0)
    assert world.move_and_slide(hero, (0, -1), up=(0, -1)).on_ceiling
    assert world.move_and_slide(hero, (0, 1)).floor is None


def test_casts_and_queries(world):
    guard = world.add_body(BALL)
    coin = world.add_body(BALL, position=(5, 0), is_sensor=True)
    wall = world.add_body(WALL, position=(10, 0), layer=2)
    assert world.cast_ray((0, 0), (20, 0), ignore=guard) == (wall, 0.5, (10, 0), (-1, 0))
    assert world.cast_ray((0, 0), (9, 0), mask=2) is None
    hits = world.cast_ray_all((0, 0), (20, 0), sensors=True)
    assert [hit.body for hit in hits] == [guard, coin, wall]
    assert world.cast_shape(BALL, (0, 0), (16, 0), scale=2, mask=2).t == 0.5
    assert world.nearest((7, 0)) == graze.Nearest(wall, 3, (10, 0))
    assert world.nearest((7, 0), max_distance=2) is None
    assert world.query_point((5, 1)).tolist() == [coin]
    assert world.query_box((1, 0, 10, 0), mask=~2).tolist() == [guard, coin]
    assert world.query_shape(graze.Capsule((1, 0), (10, 0))).tolist() == [guard, wall]
    assert (world.touching(guard, wall), world.touching(wall, wall)) == (False, True)


def test_batches_agree_with_single_calls(world, random):
    world.add_bodies(BALL, random.uniform(0, 60, (90, 2)))
    world.remove_body(3)
    world.add_body(WALL, position=(30, 30))
    starts = random.uniform(0, 60, (200, 2))
    ends = starts + random.uniform(-6, 6, (200, 2))
    hits, blocked = world.cast_rays(starts, ends), world.rays_blocked(starts, ends)
    nearest, matches = world.nearest_each(starts, 2), world.query_circles(starts, 3)
    assert 0 < blocked.sum() < 200
    for i, (start, end) in enumerate(zip(starts, ends, strict=True)):
        for row, single in (
            (hits[i], world.cast_ray(start, end)),
            (nearest[i], world.nearest(start, 2)),
        ):
            if single is None:
                assert (row[0], row[1]) == (-1, np.inf)
            else:
                assert all(np.all(row[name] == value) for name, value in single._asdict().items())
        assert blocked[i] == (hits[i]["body"] != -1)
        touched = world.query_shape(graze.Circle(3, start))
        assert matches[matches[:, 0] == i, 1].tolist() == touched.tolist()


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda w: w.add_body(BALL, mass=0), ValueError, "mass is 0"),
        (lambda w: w.add_body(BALL, pos=(0, 0)), TypeError, "no field 'pos'"),
        (lambda w: w.add_body(BALL, position=3), TypeError, "position is 3"),
        (lambda w: w.add_body(BALL, layer=2**32), ValueError, "layer is 4294967296"),
        (lambda w: w.add_bodies(BALL, [(0, 0), (1e300, 0)]), ValueError, "position.x is inf"),
        (lambda w: w.add_bodies(BALL, [(0, 0)], mass=[1, 2]), ValueError, "position and mass"),
        (lambda w: w.add_bodies(BALL, [(0, 0)], layer=1.5), TypeError, "integers"),
        (lambda w: w.add_bodies(BALL, [(0, 0)] * 2, scale=(1, 2)), ValueError, "could be one"),
        (lambda w: w.add_bodies([BALL, BALL], [(0, 0)]), ValueError, "2 shapes for 1"),
        (lambda w: w.remove_bodies([0, 0]), ValueError, "listed twice"),
        (lambda w: w.remove_bodies([True]), TypeError, "integers"),
        (lambda w: w.body(-1), ValueError, "never in this world"),
        (lambda w: w.body(0.0), TypeError, "an integer"),
        (lambda w: w.step(-1), ValueError, "dt is -1"),
        (lambda w: w.move_and_slide(0, (0, 0), max_slope=90), ValueError, "max_slope is 90"),
    ],
)
def test_bad_input_changes_nothing(world, call, error, message):
    world.add_body(BALL)
    with pytest.raises(error, match=message):
        call(world)
    assert [world.body(body) for body in world.get_body_ids()] == [graze.Body()]


ODD_VALUES = [
    *(
        None,
        "xy",
        b"xy",
        0,
        -1,
        2**70,
        1.5,
        np.nan,
        1j,
        object(),
        BALL,
        {},
        {1: 2, 3: 4},
        {"type": "Point"},
    ),
    *(
        [],
        [[]],
        [0],
        (1, 2),
        (None, 1),
        [(1, 2)],
        (0, 0, 1, 1),
        [[[1]]],
        np.zeros((0, 2)),
        np.array(1),
    ),
]


@pytest.mark.filterwarnings("ignore:The truth value of an empty array")
def test_any_odd_argument_works_or_raises_a_plain_error(random):
    functions = [
        getattr(graze, name) for name in graze.__all__ if "_overlap" in name or "_pairs" in name
    ]
    functions += [graze.points_in_polygon, graze.as_shape, graze.trace_alpha, graze.body_index]
    functions += [graze.Box, graze.Capsule, graze.Chain, graze.Circle, graze.Polygon, BALL.place]
    world = graze.World()
    world.add_bodies(BALL, [(0, 0), (1, 0)])
    functions += [getattr(world, name) for name in dir(world) if not name.startswith("_")]
    refusals = 0
    for function in functions:
        parameters = inspect.signature(function).parameters.values()
        for _ in range(150):
            chosen = [p for p in parameters if p.default is p.empty or random.random() < 0.2]
            names = [
                random.choice(graze.Body._fields) if p.kind is p.VAR_KEYWORD else p.name
                for p in chosen
            ]
            try:
                function(**{name: ODD_VALUES[random.integers(len(ODD_VALUES))] for name in names})
            except (ValueError, TypeError) as error:
                refusals += 1
                assert "incompatible" not in str(error), function  # noqa: PT017
    assert refusals > 1000
