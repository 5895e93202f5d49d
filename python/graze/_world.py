"""World, with its frames, moves and snapshots."""

from collections.abc import Iterable, Sequence
from typing import Any, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _core
from ._arrays import XY, Rows
from ._bodies import BodyId, BodyIds, beside_ids
from ._queries import Queries, corners_of
from ._records import Body, Events, Floor, Move, MoveHit, MoveOptions
from ._shapes import Box, Vec2Like
from ._snapshot import Snapshot
from ._users import Users

_IN_SNAPSHOT = ("_native", "_shapes", "_users")

# In the order in which the compiled module reads them.
_MOVE_DEFAULTS = MoveOptions(
    up=(0, 1), max_slope=45, snap=0, drop_through=False, max_lift=0, step_height=0, mask=None
)


@overload
def body_index(body: BodyId) -> int: ...
@overload
def body_index(body: NDArray[Any] | Iterable[Any]) -> NDArray[np.int64]: ...
def body_index(body: object) -> int | NDArray[np.int64]:
    """Returns the index of a body, or of each in an array, for use in your own arrays.

    Indices count from 0, and a removed body's is given to a later one. Until that happens, a body's
    id is its index.
    """
    indices = _arrays.as_id_array(body, "body") & 0xFFFFFFFF
    return indices if indices.ndim else int(indices)


class World(Queries):
    """Bodies that keep their state from frame to frame, and all questions about them.

    A body is named by an integer id. `len(world)` counts the bodies, `body in world` says whether
    an id is still good, and a loop over the World gives the ids. It can be copied and pickled.
    Threads may share a World; their calls run one at a time.

    Most casts and queries take three keywords. `mask` finds only bodies with a layer in it,
    `ignore` is one body or several to pass over, and `sensors` says whether sensors are found too.
    With `pass_one_ways`, a cast goes through one-way bodies as a moving body would.

    Args:
        threads: The most threads that one call uses, or 0 for all.
        max_pairs: A search that finds more overlapping boxes than this raises ValueError.
        substeps: The parts into which `step` divides its time. More make a crowd firmer.
    """

    def __init__(
        self,
        *,
        threads: int = 1,
        max_pairs: int = _core.default_max_pairs,
        substeps: int = _core.default_substeps,
    ) -> None:
        self._options = (threads, max_pairs, substeps)
        super().__init__(_core.World(*self._options))

    def __repr__(self) -> str:
        return f"<World of {len(self)} bodies>"

    def __getstate__(self) -> tuple[Snapshot, dict[str, Any]]:
        others = {key: value for key, value in vars(self).items() if key not in _IN_SNAPSHOT}
        return self.snapshot(), others

    def __setstate__(self, state: tuple[Snapshot, dict[str, Any]]) -> None:
        snapshot, others = state
        vars(self).update(others)
        super().__init__(_core.World(*self._options))
        self.restore(snapshot)

    def snapshot(self) -> Snapshot:
        """Returns all that decides later answers, for `restore`."""
        return Snapshot._of(self._native.snapshot(), self._users.copy())

    def restore(self, snapshot: Snapshot) -> None:
        """Goes back to a snapshot of this World or any other, with the same ids and events."""
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"snapshot must be a Snapshot, not {type(snapshot).__name__}")
        self._native.restore(snapshot._native)
        if snapshot._users is not None:
            self._users = snapshot._users.copy()
            return
        self._users = Users()
        for body in self:
            self._users.give(body, Body._make(self._native.body(body)).user or None)
            if (parent := self.parent(body)) is not None:
                self._users.note_child(body, parent, self._native.contains)

    def collide(self, *, sort: bool = False) -> NDArray[np.int64]:
        """Returns a (k, 2) array with the ids of each two bodies that touch.

        The body with the lower index comes first. With `sort`, so do the pairs.
        """
        return self._native.collide(bool(sort))

    def contacts(self) -> NDArray[np.void]:
        """Returns the sorted pairs that touch, as a structured array.

        Its fields are the bodies `a` and `b`, a `point` on both, the unit `normal` from a to b,
        and the `depth` that b must move along it for the two only to touch.
        """
        return self._native.contacts()

    def events(self) -> Events:
        """Returns the pairs that began and ended touching since the last call.

        Removing or disabling a body ends its pairs. A pair that touched during `step` or
        `move_and_slide`, but is apart again, is in both arrays.
        """
        began, ended, overflowed = self._native.events()
        self._users.note_events()
        events = Events(began, ended)
        events.overflowed = overflowed
        return events

    def sweep(self, dt: float) -> NDArray[np.void]:
        """Returns the sorted pairs that would touch if every body moved by `velocity * dt`.

        Nothing moves. The structured array has the bodies `a` and `b`, and the fraction `t` of the
        way at which they first touch.
        """
        return self._native.sweep(dt)

    def step(self, dt: float) -> None:
        """Pushes apart the bodies that overlap, moves all for `dt`, and bounces those that meet."""
        self._native.step(dt)

    def hits(self) -> NDArray[np.void]:
        """Returns the last step's impacts and entries into sensors, in order of time.

        The structured array has the bodies `a` and `b`, the fraction `t` of the step, the `point`,
        the unit `normal` from a to b, and the `speed` at which they approached along it.
        """
        return self._native.hits()

    def set_active_region(self, box: Box | Sequence[float] | None) -> None:
        """Lets bodies pair only while they touch a box. None lifts the limit.

        Bodies outside it still move, and queries still find them.
        """
        self._native.set_active_region(None if box is None else Box(*corners_of(box))._native)

    def move_and_slide(
        self,
        body: BodyId,
        motion: Vec2Like,
        *,
        previous_floor: Floor | None = None,
        **options: Unpack[MoveOptions],
    ) -> Move:
        """Moves one body, and slides it along whatever is solid to it. Nothing else moves.

        To ride on a moving platform, pass the `floor` of the body's previous move. The other
        keywords are those of `MoveOptions`.
        """
        return self._move(body, motion, previous_floor, options, is_test=False)

    def test_move(
        self,
        body: BodyId,
        motion: Vec2Like,
        *,
        previous_floor: Floor | None = None,
        **options: Unpack[MoveOptions],
    ) -> Move:
        """Returns what `move_and_slide` would, but moves nothing and raises no event."""
        return self._move(body, motion, previous_floor, options, is_test=True)

    def move_each(
        self,
        bodies: BodyIds,
        motions: Rows,
        *,
        previous_floors: NDArray[np.void] | None = None,
        **options: Unpack[MoveOptions],
    ) -> NDArray[np.void]:
        """Moves many bodies that are not solid to each other, each by its row of (x, y).

        It returns a structured array with the fields of `Move`. A `floor`, or one of the six
        `hits`, has the body -1 if there is none. To ride on moving platforms, pass the previous
        call's `moves["floor"]`.
        """
        ids, columns = beside_ids(bodies, _arrays.split(motions, "motions", XY), "motions")
        moves = np.zeros(len(ids), _core.move_dtype)
        if previous_floors is None:
            moves["floor"]["body"] = -1
        elif getattr(previous_floors, "dtype", None) != moves["floor"].dtype:
            raise TypeError('previous_floors must be moves["floor"] of an earlier call, or None')
        elif previous_floors.shape != ids.shape:
            raise ValueError(f"there are {previous_floors.size} floors for {len(ids)} bodies")
        else:
            moves["floor"] = previous_floors
        self._native.move_each(ids, columns, moves, _move_options(options))
        return moves

    def _move(
        self,
        body: BodyId,
        motion: Vec2Like,
        previous_floor: Floor | None,
        options: MoveOptions,
        is_test: bool,
    ) -> Move:
        if previous_floor is not None and not isinstance(previous_floor, Floor):
            raise TypeError("previous_floor must be the floor of an earlier Move, or None")
        position, on_floor, on_wall, on_ceiling, floor, hits, crushed = self._native.move(
            body, motion, previous_floor, _move_options(options), is_test
        )
        floor = None if floor is None else Floor._make(floor)
        hits = list(map(MoveHit._make, hits))
        return Move(position, on_floor, on_wall, on_ceiling, floor, hits, crushed)


def _move_options(given: MoveOptions) -> tuple[object, ...]:
    options = {**_MOVE_DEFAULTS, **given}
    if len(options) > len(_MOVE_DEFAULTS):
        name = next(name for name in given if name not in _MOVE_DEFAULTS)
        raise TypeError(f"a move has no option {name!r}; it has {', '.join(_MOVE_DEFAULTS)}")
    return tuple(options.values())
