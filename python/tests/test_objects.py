"""A World as a Python object: its bodies' objects, its memory, copies and snapshots."""

import copy
import gc
import pickle
import weakref

import numpy as np
import pytest
from support import run_python

import graze

BALL = graze.Circle(1)


class Enemy:
    def __init__(self, world, position=(0, 0), **fields):
        self.world = world
        self.body = world.add_body(BALL, position=position, user=self, **fields)


@pytest.mark.parametrize("collect", [list, set, tuple, iter, dict.fromkeys, np.array])
def test_any_iterable_of_ids_will_do(collect):
    world = graze.World()
    ids = world.add_bodies(BALL, [(0, 0), (5, 0), (9, 0)]).tolist()
    assert list(world) == ids
    assert world.get_positions(collect(ids[1:]))[:, 0].tolist() == [5, 9]
    assert graze.body_index(collect(ids)).tolist() == [0, 1, 2]
    world.remove_bodies(collect(ids[:1]))
    assert (len(world), ids[0] in world, ids[1] in world) == (2, False, True)
    world.remove_bodies(world)
    assert list(world) == []


def test_answers_lead_back_to_objects():
    world = graze.World()
    first, second = Enemy(world), Enemy(world, (1, 0))
    others = world.add_bodies(BALL, [(9, 0), (19, 0)], user=[("a", "tuple"), 0])
    assert world.users(world.collide()).tolist() == [[first, second]]
    assert world.users(others).tolist() == [("a", "tuple"), 0]
    assert world.user(world.cast_ray((-5, 0), (5, 0)).body) is world.body(first.body).user is first
    hits = world.cast_rays((-5, 0), [(5, 0), (-5, 5)])
    assert world.users(hits["body"]).tolist() == [first, None]
    world.set_body(first.body, angle=5)
    world.set_body(second.body, user=None)
    assert world.users([first.body, second.body]).tolist() == [first, None]
    with pytest.raises(ValueError, match="3 objects for 2 bodies"):
        world.add_bodies(BALL, [(0, 0), (1, 1)], user=[1, 2, 3])


def test_an_object_goes_with_its_body_and_its_parent():
    world = graze.World()
    parent, child, grandchild, loose = (Enemy(world) for _ in range(4))
    for body, holder in ((child, parent), (grandchild, child), (loose, parent)):
        world.attach(body.body, holder.body, (3, 0))
    world.detach(loose.body)
    world.set_angle(parent.body, 90)
    assert (world.parent(child.body), world.parent(loose.body)) == (parent.body, None)
    assert world.body(grandchild.body).position == (0, 6)
    watches = [weakref.ref(enemy) for enemy in (parent, child, grandchild, loose)]
    world.remove_body(parent.body)
    del parent, child, grandchild, loose, body, holder
    assert [watch() is None for watch in watches] == [True, True, True, False]
    world.clear()
    assert (watches[3](), len(world)) == (None, 0)


def test_ended_events_lead_to_the_object_of_a_removed_body():
    world = graze.World()
    first, second = Enemy(world), Enemy(world, (1, 0))
    world.events()
    world.remove_body(first.body)
    _, ended = events = world.events()
    assert world.users(ended).tolist() == [[first, second]]
    assert not events.overflowed
    world.events()
    assert world.user(first.body) is None


def test_a_cycle_through_an_object_is_collected():
    world = graze.World()
    Enemy(world).saved = world.snapshot()
    watch = weakref.ref(world)
    del world
    gc.collect()
    assert watch() is None


def test_a_new_shape_each_frame_takes_no_more_memory():
    code = """
        import resource, graze
        world = graze.World()
        guard = world.add_body(graze.Circle(1))
        def play(frames):
            for frame in frames:
                cone = graze.Polygon([(0, 0), (9, frame), (9, -1)])
                world.set_shape(guard, cone)
                world.cast_shape(cone.place(angle=5), (0, 0), (1, 0))
                world.remove_body(world.add_body(graze.Circle(frame + 1)))
            return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        before = play(range(1000))
        print(play(range(1000, 7000)) - before, world.shape(guard).bounds[3])
    """
    kibibytes, top = map(float, run_python(code).split())
    assert kibibytes < 2000
    assert top == 6999


def play(world):
    for _ in range(20):
        world.step(0.05)
    world.add_body(BALL)
    return world.get_positions(world).tobytes(), world.events().began.tolist(), list(world)


def crowd(random):
    world = graze.World(substeps=2)
    enemies = [Enemy(world, xy, velocity=-xy) for xy in random.uniform(-9, 9, (40, 2))]
    world.add_body(graze.Polygon([(0, 0), (3, 0), (0, 2)]), is_static=True, user=7)
    world.remove_body(enemies[3].body)
    world.step(0.05)
    return world


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda w: pickle.loads(pickle.dumps(w))])
def test_a_copy_plays_on_alike_with_its_own_objects(clone, random):
    world = crowd(random)
    other = clone(world)
    assert other.user(0) is not world.user(0)
    assert other.user(0).world is other
    assert other.shape(40) == world.shape(40)
    assert play(other) == play(world)
    assert clone(world.user(5)).world.user(5).body == 5


def test_a_snapshot_goes_back(random):
    world = crowd(random)
    saved, first = world.snapshot(), world.user(0)
    expected = play(world)
    world.clear()
    world.add_body(graze.Circle(4))
    world.restore(saved)
    assert world.user(0) is first
    assert play(world) == expected

    other = graze.World(substeps=2)
    other.restore(graze.Snapshot.from_bytes(saved.bytes()))
    assert (other.user(0), other.user(40)) == (None, 7)
    assert play(other) == expected
    with pytest.raises(ValueError):
        graze.Snapshot.from_bytes(saved.bytes()[:-1])
