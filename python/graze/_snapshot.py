"""A World at one moment."""

import builtins
import copy
from typing import Any, Self

from . import _core
from ._users import Users


class Snapshot:
    """All that a World held when `World.snapshot` was called. It never changes.

    It refers to the objects that the bodies carried, and does not copy them. Pickling saves them.
    """

    _native: _core.Snapshot
    # One that was read from bytes has none.
    _users: Users | None

    def __init__(self) -> None:
        raise TypeError("a Snapshot comes from World.snapshot or Snapshot.from_bytes")

    @classmethod
    def _of(cls, native: _core.Snapshot, users: Users | None) -> Self:
        snapshot = cls.__new__(cls)
        snapshot._native, snapshot._users = native, users
        return snapshot

    @classmethod
    def from_bytes(cls, stored: builtins.bytes | bytearray | memoryview) -> Self:
        """Reads what `bytes` wrote, here or in C++. Damage raises ValueError."""
        return cls._of(_core.Snapshot(memoryview(stored).tobytes()), None)

    def bytes(self) -> builtins.bytes:
        """Returns the stored form of C++, which keeps a `user` only if it is a positive integer."""
        return self._native.to_bytes()

    def __bytes__(self) -> builtins.bytes:
        return self.bytes()

    def __getstate__(self) -> tuple[builtins.bytes, Users | None]:
        return self.bytes(), self._users

    def __setstate__(self, state: tuple[builtins.bytes, Users | None]) -> None:
        self._native, self._users = _core.Snapshot(state[0]), state[1]

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        other = memo[id(self)] = self._of(self._native, None)
        other._users = copy.deepcopy(self._users, memo)
        return other
