"""graze.pygame against pygame itself, each on its own copy of random groups."""

import inspect
import itertools
import os
import sys
from random import Random

import numpy as np
import pytest
from support import ROOT, need_module, need_setting, run

import graze

pygame = need_module("pygame")
ours = need_module("graze.pygame")


class Plain(pygame.sprite.Sprite):
    def __init__(self, name, rect):
        super().__init__()
        self.name, self.rect = name, pygame.Rect(rect)


class Asteroid(Plain):
    def kill(self):
        for group in self.groups():
            group.add(Plain(f"{self.name} chip", self.rect.move(3, 3)))
        super().kill()


class Immortal(Plain):
    def kill(self):
        self.rect.x += 5


class Generous(pygame.Rect):
    def colliderect(self, other):
        return pygame.Rect(self).inflate(9, 9).colliderect(other)


def make_groups(seed, scene):
    random = Random(seed)
    start = {"far": 2**30, "overflowing": 2**31 - 62}.get(scene, -20)
    kinds = [Plain] * 4 + [Asteroid, Immortal] if scene == "own kill" else [Plain]

    def sprite(name):
        corner = start + random.randrange(60), start + random.randrange(60)
        return random.choice(kinds)(name, (corner, (random.randint(-3, 9), random.randint(-3, 9))))

    first = [sprite(f"a{i}") for i in range(random.choice([0, 1, 20, 90]))]
    second = [sprite(f"b{i}") for i in range(random.choice([0, 1, 50, 150]))]
    if scene == "rect subclass" and first:
        first[-1].rect = Generous(first[-1].rect)
    if scene == "tuple rect" and second:
        second[0].rect = tuple(second[0].rect)
    if scene in ("shared", "own kill"):
        second += first[::2]
        random.shuffle(second)
    groupa = pygame.sprite.Group(first)
    if scene == "layered":
        groupb = pygame.sprite.LayeredUpdates()
        for member in second:
            groupb.add(member, layer=random.randrange(3))
        return groupa, groupb
    return groupa, groupa if scene == "same" else pygame.sprite.Group(second)


def names(sprites):
    return [sprite.name for sprite in sprites]


SCENES = [
    "plain",
    "far",
    "overflowing",
    "own kill",
    "rect subclass",
    "tuple rect",
    "shared",
    "same",
    "layered",
]


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("kills", list(itertools.product([False, True], repeat=2)), ids=str)
def test_groupcollide(scene, kills):
    def outcome(module, seed):
        groupa, groupb = make_groups(seed, scene)
        crashed = module.groupcollide(groupa, groupb, *kills)
        return [(a.name, names(hits)) for a, hits in crashed.items()], names(groupa), names(groupb)

    outcomes = [outcome(ours, seed) for seed in range(12)]
    assert outcomes == [outcome(pygame.sprite, seed) for seed in range(12)]
    assert any(crashed for crashed, _, _ in outcomes)


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("dokill", [False, True])
def test_spritecollide(scene, dokill):
    def outcome(module, seed):
        groupa, groupb = make_groups(seed, scene)
        return [names(module.spritecollide(a, groupb, dokill)) for a in groupa], names(groupb)

    for seed in range(8):
        assert outcome(ours, seed) == outcome(pygame.sprite, seed)


def test_callbacks_and_plain_lists():
    groupa, groupb = next(
        g for seed in range(99) if min(map(len, g := make_groups(seed, "plain"))) > 1
    )
    for collided in (pygame.sprite.collide_rect, pygame.sprite.collide_circle_ratio(2)):
        expected = pygame.sprite.groupcollide(groupa, groupb, False, False, collided)
        assert expected
        assert ours.groupcollide(list(groupa), list(groupb), False, False, collided) == expected


def test_plain_rects_are_answered_without_pygame(monkeypatch):
    monkeypatch.delattr(pygame.sprite, "spritecollide")
    a, edge, inside = Plain("a", (0, 0, 4, 4)), Plain("b", (4, 0, 4, 4)), Plain("c", (3, 3, 4, 4))
    group = pygame.sprite.Group(edge, inside)
    assert ours.spritecollide(a, group, False) == [inside]
    assert ours.groupcollide(pygame.sprite.Group(a), group, True, True) == {a: [inside]}


@pytest.mark.parametrize("name", ["groupcollide", "spritecollide"])
def test_signatures_are_those_of_pygame(name):
    def signature(module):
        return [
            (p.name, p.default)
            for p in inspect.signature(getattr(module, name)).parameters.values()
        ]

    assert signature(ours) == signature(pygame.sprite)


def test_a_sprite_without_a_rect_raises_as_in_pygame():
    with pytest.raises(AttributeError, match="rect"):
        ours.spritecollide(object(), [], False)


def test_the_example_lights_up_what_collides(tmp_path):
    need_setting("DISPLAY")
    run(
        sys.executable, ROOT / "python/examples/pygame_swarm.py", "--screenshot", tmp_path / "a.png"
    )
    pixels = pygame.surfarray.array3d(pygame.image.load(str(tmp_path / "a.png")))
    assert 0.002 < (pixels == (0xFF, 0x7A, 0x33)).all(2).mean() < 0.05


class FloatRect(tuple):
    """Stands in for the FRect that only pygame-ce has."""

    def __new__(cls, *numbers):
        return super().__new__(cls, numbers)

    colliderect = None


@pytest.mark.parametrize("kind", [pygame.Rect, getattr(pygame, "FRect", FloatRect)])
def test_a_rect_means_its_rectangle(kind):
    near, far = kind(40, 40, 45, 45), kind(100, 100, 10, 10)
    world = graze.World()
    ball = world.add_body(graze.Circle(5), position=(50, 50))
    for query in (world.query_box, world.query_shape):
        assert (query(near).tolist(), query(far).tolist()) == ([ball], [])
    assert graze.as_shape(kind(5, 5, -2, 3)) == graze.Box(3, 5, 5, 8)
    assert graze.box_pairs([near, far, (80, 80, 90, 90)]).tolist() == [[0, 2]]
    assert graze.boxes_overlap(iter([near, far]), kind(84, 84, 1, 1)).tolist() == [True, False]
    assert graze.polygons_overlap([near], [far]).tolist() == [False]
    assert graze.points_in_polygon(near, [(84, 84), (86, 86)]).tolist() == [True, False]
    first, _ = world.add_bodies([near, far], [(0, 0), (0, 0)])
    world.set_active_region(near)
    assert world.collide().tolist() == [[ball, first]]
    world.set_active_region(far)
    assert world.collide().tolist() == []


def test_a_surface_or_a_mask_is_traced():
    clear, keyed = pygame.Surface((20, 10), pygame.SRCALPHA), pygame.Surface((20, 10))
    keyed.set_colorkey((0, 0, 0))
    for surface in (clear, keyed):
        surface.fill((0, 0, 9, 128), (4, 1, 5, 6))
    for image in (clear, keyed, pygame.mask.from_surface(clear)):
        assert graze.as_shape(image).bounds == (4, 1, 9, 7)
        assert graze.trace_alpha(image, flip_y=True).bounds == (4, 3, 9, 9)
    with pytest.raises(ValueError, match="solid"):
        graze.trace_alpha(clear, alpha=129)


def test_draw_shows_shapes_and_contacts():
    world = graze.World()
    world.add_body(graze.Box(-4, -1, 4, 0), is_static=True)
    world.add_body(graze.Circle(2), position=(0, 2))
    world.add_body(graze.Circle(2), position=(0, 2), angle=9, scale=1.5, enabled=False)
    surface = pygame.Surface((100, 100))
    ours.draw(surface, world, offset=(50, 80), scale=(10, -10))
    pixels = pygame.surfarray.array3d(surface)

    def box_of(colour):
        xs, ys = np.nonzero((pixels == colour).all(2))
        return pytest.approx([xs.min(), ys.min(), xs.max(), ys.max()], abs=1)

    assert box_of((140, 150, 165)) == [10, 80, 90, 90]
    assert box_of((80, 160, 255)) == [30, 40, 70, 80]
    assert box_of((255, 90, 60)) == [48, 72, 52, 82]


def test_the_horde_surrounds_the_hero(tmp_path):
    example = ROOT / "python/examples/pygame_horde.py"
    settings = os.environ | {"SDL_VIDEODRIVER": "dummy"}
    run(sys.executable, example, "--screenshot", tmp_path / "a.png", env=settings, cwd=tmp_path)
    pixels = pygame.surfarray.array3d(pygame.image.load(str(tmp_path / "a.png")))
    xs, ys = np.nonzero((pixels == (0x7F, 0xC9, 0x6B)).all(2))
    # Enemies that passed through each other would cover far less.
    assert len(xs) > 5000 * 15
    assert 35 < np.hypot(xs - 480, ys - 360).min() < 50
