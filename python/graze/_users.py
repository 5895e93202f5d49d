"""The objects that bodies carry."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, Self

# A game that stops reading its events must not keep every object that it ever had.
_MOST_UNREPORTED = 1 << 16


def user_number(user: object) -> int:
    """Returns the `user` of the C++ body: the object itself if that is such a number, or 0."""
    return user if type(user) is int and 0 <= user < 2**64 else 0


class Users:
    """Each body's object, by its id. They are kept in Python, where the collector sees them.

    The `ended` events name bodies that are gone. So once a game reads events, the object of a
    removed body stays until the events after those that report it.
    """

    def __init__(self) -> None:
        self.objects: dict[int, Any] = {}
        # Some of these may have been detached or removed since.
        self.children: dict[int, frozenset[int]] = {}
        self._unreported: deque[int] | None = None
        self._reported: tuple[int, ...] = ()

    def copy(self) -> Self:
        """Returns tables of its own, with the same objects."""
        other = type(self)()
        other.objects, other.children = self.objects.copy(), self.children.copy()
        other._unreported = None if self._unreported is None else self._unreported.copy()
        other._reported = self._reported
        return other

    def give(self, body: int, user: object) -> None:
        """Sets or clears a body's object."""
        if user is None:
            self.objects.pop(body, None)
        else:
            self.objects[body] = user

    def note_child(self, child: int, parent: int, is_alive: Callable[[int], bool]) -> None:
        """Notes that the child will be removed with the parent."""
        siblings = self.children.get(parent, frozenset())
        # Those that are gone are dropped whenever their number has doubled.
        if len(siblings).bit_count() == 1:
            siblings = frozenset(filter(is_alive, siblings))
        self.children[parent] = siblings | {child}

    def note_removal(self, bodies: Iterable[int], is_alive: Callable[[int], bool]) -> None:
        """Lets go of the objects of removed bodies, and of the children that went with them."""
        waiting = list(bodies)
        while waiting:
            body = waiting.pop()
            waiting += [child for child in self.children.pop(body, ()) if not is_alive(child)]
            if self._unreported is None:
                self.objects.pop(body, None)
            elif body in self.objects:
                self._unreported.append(body)
        if self._unreported is not None:
            while len(self._unreported) > max(_MOST_UNREPORTED, len(self.objects) // 2):
                self.objects.pop(self._unreported.popleft(), None)

    def note_events(self) -> None:
        """Notes that the events have been read."""
        for body in self._reported:
            self.objects.pop(body, None)
        self._reported, self._unreported = tuple(self._unreported or ()), deque()
