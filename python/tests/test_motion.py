"""Characters, hits and the questions about two shapes."""

import numpy as np
import pytest

import graze

HERO = graze.Box(0, 0, 1, 2)


@pytest.fixture
def stairs():
    world = graze.World()
    world.add_body(graze.Box(-50, -1, 50, 0), is_static=True)
    world.add_body(graze.Box(5, 0, 9, 0.25), is_static=True, layer=2)
    return world


def test_the_options_of_a_move(stairs):
    hero = stairs.add_body(HERO, position=(3, 0))
    assert stairs.test_move(hero, (3, 0)).on_wall
    assert stairs.test_move(hero, (3, 0), mask=1).position == pytest.approx((6, 0), abs=0.01)
    tried = stairs.test_move(hero, (3, 0), step_height=0.5)
    assert stairs.body(hero).position == (3, 0)
    assert stairs.move_and_slide(hero, (3, 0), step_height=0.5) == tried
    assert (tried.floor.body, tried.crushed) == (1, False)
    with pytest.raises(TypeError, match="no option 'step'"):
        stairs.move_and_slide(hero, (3, 0), step=1)


def test_move_each_gives_the_answers_of_single_moves(stairs, random):
    heroes = stairs.add_bodies(HERO, random.uniform((-9, 1), (9, 3), (30, 2)), layer=4, mask=3)
    motions = random.uniform((-3, -4), (3, 1), (30, 2))
    moves, floors = None, [None] * 30
    for _ in range(2):
        singles = [
            stairs.test_move(hero, motion, previous_floor=floor)
            for hero, motion, floor in zip(heroes, motions, floors, strict=True)
        ]
        previous = None if moves is None else moves["floor"]
        moves = stairs.move_each(heroes, motions, previous_floors=previous)
        floors = [move.floor for move in singles]
        assert moves["position"].tolist() == [list(move.position) for move in singles]
        assert moves["on_floor"].tolist() == [move.on_floor for move in singles]
        assert moves["floor"]["body"].tolist() == [floor.body if floor else -1 for floor in floors]
        assert (moves["hits"]["body"] >= 0).sum(1).tolist() == [len(move.hits) for move in singles]
        assert 0 < moves["on_floor"].sum() < 30
        stairs.set_position(0, (1, 0))
    assert np.array_equal(stairs.get_positions(heroes), moves["position"])


def test_hits_say_when_where_and_how_hard(stairs):
    ball = stairs.add_body(graze.Circle(1), position=(0, 6), velocity=(0, -10))
    stairs.step(1)
    (hit,) = stairs.hits()
    assert (hit["a"], hit["b"]) == (0, ball)
    found = [hit["t"], *hit["point"], *hit["normal"], hit["speed"]]
    assert found == pytest.approx([0.5, 0, 0, 0, 1, 10], abs=0.02)


def test_cast_shape_all_and_distance(stairs):
    hits = stairs.cast_shape_all(graze.Circle(1), (7, 5), (0, -8))
    assert [(hit.body, hit.t) for hit in hits] == [(1, 3.75 / 8), (0, 0.5)]
    ball = stairs.add_body(graze.Circle(1), position=(7, 5))
    assert stairs.distance(ball, 1) == (3.75, (7, 4), (7, 0.25))


def test_a_cast_passes_over_several_bodies_and_through_ledges(stairs):
    ledge = stairs.add_body(graze.Box(5, -3, 9, -2), is_static=True, one_way=(0, 1))
    upward = (7, -5), (7, 5)
    assert stairs.cast_ray(*upward).body == ledge
    assert stairs.cast_ray(*upward, pass_one_ways=True).body == 0
    for ignore in ({0, ledge}, np.array([0, ledge]), iter([0, ledge])):
        assert stairs.cast_rays(*upward, ignore=ignore)["body"].tolist() == [1]
