"""Drawing a World on a surface, and fast versions of pygame's `groupcollide` and `spritecollide`.

Those two have pygame's signatures and answers. So unlike the rest of graze, rectangles that only
share an edge do not collide, nor does one with no width or height. What only pygame can judge is
handed to pygame: a `collided` callback other than `collide_rect`, or a `rect` that is not exactly a
`pygame.Rect`.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import pygame

from . import _core
from ._drawing import lines_of
from ._shapes import Vec2Like
from ._world import World

__all__ = ["draw", "groupcollide", "spritecollide"]

_A = TypeVar("_A")
_B = TypeVar("_B")

# pygame's own annotations differ from version to version.
_sprite: Any = pygame.sprite


def draw(
    surface: Any,
    world: World,
    *,
    offset: Vec2Like = (0, 0),
    scale: float | Vec2Like = 1,
    contacts: bool = True,
) -> None:
    """Draws the outline of each enabled body, and each contact with its normal.

    A point of the World goes to `point * scale + offset`, so a negative scale of y puts y upward.
    """
    for colour, path in lines_of(world, offset, scale, contacts, surface.get_size()):
        pygame.draw.lines(surface, colour, False, path)


def spritecollide(
    sprite: _A, group: Iterable[_B], dokill: bool, collided: Callable[[_A, _B], Any] | None = None
) -> list[_B]:
    """Returns the sprites of a group that collide with one sprite, in the group's order.

    With `dokill`, each of them is killed, which removes it from all of its groups.
    """
    if _can_answer(collided):
        group = _reusable(group)
        found = _core.collide_sprites((sprite,), tuple(group), pygame.Rect)
        if found is not None:
            hits: list[Any] = next(iter(found.values()), [])
            if not dokill or _kill_all(hits):
                return hits
    answer: list[_B] = _sprite.spritecollide(sprite, group, dokill, collided)
    return answer


def groupcollide(
    groupa: Iterable[_A],
    groupb: Iterable[_B],
    dokilla: bool,
    dokillb: bool,
    collided: Callable[[_A, _B], Any] | None = None,
) -> dict[_A, list[_B]]:
    """Returns a dict from each sprite of `groupa` that collides to those of `groupb` that it hits.

    With `dokilla` or `dokillb`, the sprites of that group that collide are killed. As in pygame,
    `groupa` is taken in order, and a sprite that was killed is hit by no later one.
    """
    crashed: dict[Any, list[Any]] = {}
    waiting: tuple[Any, ...] = tuple(groupa)
    groupb = _reusable(groupb)
    while waiting and _can_answer(collided):
        found = _core.collide_sprites(waiting, tuple(groupb), pygame.Rect)
        if found is None:
            break
        if not dokilla and not dokillb:
            return found
        hard_case = _kill_in_order(found, groupb, dokilla, dokillb, crashed)
        if hard_case is None:
            return crashed
        # A `kill` of the game's own may add or move sprites, as when an asteroid splits. So pygame
        # takes this sprite, and the search starts again after it.
        _leave_to_pygame([hard_case], groupb, dokilla, dokillb, collided, crashed)
        waiting = waiting[waiting.index(hard_case) + 1 :]
    _leave_to_pygame(waiting, groupb, dokilla, dokillb, collided, crashed)
    return crashed


def _kill_in_order(
    found: dict[Any, list[Any]],
    groupb: Any,
    dokilla: bool,
    dokillb: bool,
    crashed: dict[Any, list[Any]],
) -> Any:
    """Adds to `crashed`, and returns the first sprite that involves an unusual `kill`, or None."""
    is_group = isinstance(groupb, _sprite.AbstractGroup)
    for sprite, candidates in found.items():
        # A sprite that was killed has left its groups, but is still in a plain list.
        hits = [other for other in candidates if not is_group or groupb.has_internal(other)]
        if not hits:
            continue
        if not _kill_all((hits if dokillb else []) + ([sprite] if dokilla else [])):
            return sprite
        crashed[sprite] = hits
    return None


def _kill_all(sprites: list[Any]) -> bool:
    """Kills the sprites and returns True, or kills none if any has a `kill` of its own."""
    if any(getattr(sprite.kill, "__func__", None) is not _sprite.Sprite.kill for sprite in sprites):
        return False
    for sprite in sprites:
        sprite.kill()
    return True


def _leave_to_pygame(
    sprites: Iterable[Any],
    groupb: Any,
    dokilla: bool,
    dokillb: bool,
    collided: Any,
    crashed: dict[Any, list[Any]],
) -> None:
    for sprite in sprites:
        if hits := _sprite.spritecollide(sprite, groupb, dokillb, collided):
            crashed[sprite] = hits
            if dokilla:
                sprite.kill()


def _reusable(group: Iterable[_B]) -> Iterable[_B]:
    return list(group) if iter(group) is group else group


def _can_answer(collided: object) -> bool:
    return _RECTS_ARE_READABLE and (collided is None or collided is _sprite.collide_rect)


def _rects_are_readable() -> bool:
    """Checks that this pygame lays out a Rect in memory as the compiled module expects."""
    corners = [(10, 200), (39, 203), (9, 200), (10, 199), (40, 203), (39, 204)]
    big = _sprite.Sprite()
    big.rect = pygame.Rect(10, 200, 30, 4)
    pixels = tuple(_sprite.Sprite() for _ in corners)
    for pixel, corner in zip(pixels, corners, strict=True):
        pixel.rect = pygame.Rect(corner, (1, 1))
    return _core.collide_sprites((big,), pixels, pygame.Rect) == {big: list(pixels[:2])}


_RECTS_ARE_READABLE = _rects_are_readable()
