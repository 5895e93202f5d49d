"""The part of World that adds, changes and reads bodies."""

import operator
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias, Unpack
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core
from ._arrays import XY, Column, Rows
from ._records import Body, BodyFields, Level
from ._shapes import Shape, ShapeLike, Vec2Like, as_shape, is_geometry, wrap
from ._users import Users, user_number

BodyId: TypeAlias = int | np.integer[Any]
BodyIds: TypeAlias = ArrayLike | Iterable[BodyId]

_DEFAULT_ROW = np.array(tuple(Body(user=0)), _core.body_dtype)


class Bodies:
    """Shapes and bodies. A call that raises changes no body."""

    def __init__(self, native: _core.World) -> None:
        self._native = native
        self._users = Users()
        # This lets `shape` give back the very object, for as long as the caller has it.
        self._shapes: WeakValueDictionary[object, Shape] = WeakValueDictionary()

    def add_body(self, shape: ShapeLike, **fields: Unpack[BodyFields]) -> int:
        """Adds a body, and returns its id. The keywords are the fields of `Body`."""
        _check_names(fields)
        body = self._native.add_body(self._use(shape), _with_user_number(fields))
        self._users.give(body, fields.get("user"))
        return body

    def add_bodies(
        self, shapes: ShapeLike | Iterable[ShapeLike], position: Rows, **fields: Any
    ) -> NDArray[np.int64]:
        """Adds a body at each position, and returns their ids.

        Args:
            shapes: One shape for all, or a list with a shape or a geometry for each.
            position: Rows of (x, y).
            **fields: Other fields of `Body`, each with one value for all or one for each body. A
                `scale` is a number, one (x, y), or rows of either. An iterable `user` has one
                object for each body.
        """
        _check_names(fields)
        xs, ys = _arrays.table(position, "position", XY)
        rows = np.full(len(xs), _DEFAULT_ROW)
        users = _one_for_each(fields.pop("user"), len(xs), "user") if "user" in fields else []
        rows["user"][: len(users)] = np.array([user_number(user) for user in users], np.uint64)
        for name, values in {"position": _arrays.Columns(xs, ys), **fields}.items():
            _fill(rows[name], values, name)
        return self._add_rows(shapes, rows, users)

    def add_level(self, level: Level) -> NDArray[np.int64]:
        """Adds the bodies of a level, and returns their ids in the level's order.

        Each carries its `Label` as its `user`, unless you have given it a number there.
        """
        if not isinstance(level, Level):
            raise TypeError(f"level must come from load_level, but is a {type(level).__name__}")
        rows = np.array(level.bodies, _core.body_dtype, ndmin=1)
        # A game that has dropped some bodies and shapes may have left the labels as they were.
        labels = level.labels if len(level.labels) == len(rows) else [None] * len(rows)
        users = [n or label for n, label in zip(rows["user"].tolist(), labels, strict=True)]
        return self._add_rows(level.shapes, rows, users)

    def remove_body(self, body: BodyId) -> None:
        """Removes a body and its children. Its id never names another."""
        self._native.remove_body(body)
        self._users.note_removal([int(body)], self._native.contains)

    def remove_bodies(self, bodies: BodyIds) -> None:
        """Removes bodies, each of which must be listed once."""
        ids = _arrays.as_ids(bodies)
        self._native.remove_bodies(ids)
        if self._users.objects or self._users.children:
            self._users.note_removal(ids.tolist(), self._native.contains)

    def clear(self) -> None:
        """Removes every body, and forgets their events. Indices start again from 0."""
        self._native.clear()
        self._users = Users()

    def attach(
        self,
        child: BodyId,
        parent: BodyId,
        position: Vec2Like = (0, 0),
        angle: float = 0,
        scale: float | Vec2Like = 1,
    ) -> None:
        """Makes a body follow another, at an offset in the parent's own coordinates.

        Nothing pushes a child, and it pairs with no other member of its family.
        """
        self._native.attach(child, parent, position, angle, scale)
        self._users.note_child(int(child), int(parent), self._native.contains)

    def detach(self, child: BodyId) -> None:
        """Lets a child go on by itself, with the pose and velocity that it has."""
        self._native.detach(child)

    def parent(self, child: BodyId) -> int | None:
        """Returns the body that a child is attached to, or None."""
        return self._native.parent(child)

    def user(self, body: BodyId) -> Any:
        """Returns the object that a body carries, or None if it has none or is gone.

        The object of a removed body can still be found from the events that report its end.
        """
        return self._users.objects.get(operator.index(body))

    def users(self, bodies: BodyIds) -> NDArray[np.object_]:
        """Returns the `user` of each id in an array of any shape, such as the pairs of `collide`.

        A miss, whose id is -1, gives None.
        """
        ids = _arrays.as_id_array(bodies)
        found = map(self._users.objects.get, ids.ravel().tolist())
        return np.fromiter(found, object, ids.size).reshape(ids.shape)

    def __iter__(self) -> Iterator[int]:
        return iter(self.get_body_ids().tolist())

    def __len__(self) -> int:
        return self._native.body_count()

    def __bool__(self) -> bool:
        return True

    def __contains__(self, body: object) -> bool:
        is_id = isinstance(body, int | np.integer) and -(2**63) <= int(body) < 2**63
        return is_id and self._native.contains(body)

    def get_body_ids(self) -> NDArray[np.int64]:
        """Returns the ids of all bodies, in order of index."""
        return self._native.get_body_ids()

    def body(self, body: BodyId) -> Body:
        """Returns a copy of a body's state."""
        return Body._make(self._native.body(body))._replace(user=self.user(body))

    def shape(self, body: BodyId) -> Shape:
        """Returns a body's shape as it was given, before it is scaled, turned and moved."""
        shape = wrap(self._native.shape(body))
        return self._shapes.setdefault(shape._key, shape)

    def set_body(self, body: BodyId, **fields: Unpack[BodyFields]) -> None:
        """Changes the fields of `Body` that are named, and keeps the others."""
        _check_names(fields)
        self._native.set_body(body, _with_user_number(fields))
        if "user" in fields:
            self._users.give(int(body), fields["user"])

    def set_shape(self, body: BodyId, shape: ShapeLike) -> None:
        """Gives a body another shape."""
        self._native.set_shape(body, self._use(shape))

    def set_position(self, body: BodyId, position: Vec2Like) -> None:
        """Moves a body there at once, whatever is in the way."""
        self._native.set_position(body, position)

    def set_angle(self, body: BodyId, angle: float) -> None:
        """Turns a body to an angle in degrees, from +x toward +y."""
        self._native.set_angle(body, angle)

    def set_velocity(self, body: BodyId, velocity: Vec2Like) -> None:
        """Sets what `step` and `sweep` move a body by."""
        self._native.set_velocity(body, velocity)

    def set_enabled(self, bodies: BodyIds, enabled: bool) -> None:
        """Enables or disables one body or many."""
        self._native.set_enabled(_arrays.as_ids(bodies), bool(enabled))

    def set_positions(self, bodies: BodyIds, xy: Rows) -> None:
        """Moves each body to its row of (x, y)."""
        self._native.set_positions(*beside_ids(bodies, _arrays.split(xy, "xy", XY), "xy"))

    def set_angles(self, bodies: BodyIds, angles: ArrayLike) -> None:
        """Turns each body to its angle in degrees."""
        column = _arrays.as_column(angles, "angles")
        self._native.set_angles(*beside_ids(bodies, [column], "angles"))

    def set_velocities(self, bodies: BodyIds, velocities: Rows) -> None:
        """Gives each body its row of (x, y) as its velocity."""
        columns = _arrays.split(velocities, "velocities", XY)
        self._native.set_velocities(*beside_ids(bodies, columns, "velocities"))

    def get_positions(self, bodies: BodyIds) -> NDArray[np.float32]:
        """Returns the positions of some bodies, as an (n, 2) array."""
        return self._native.get_positions(_arrays.as_ids(bodies))

    def get_velocities(self, bodies: BodyIds) -> NDArray[np.float32]:
        """Returns the velocities of some bodies, as an (n, 2) array."""
        return self._native.get_velocities(_arrays.as_ids(bodies))

    def _use(self, value: ShapeLike) -> _core.Shape:
        shape = as_shape(value)
        self._shapes.setdefault(shape._key, shape)
        return shape._shared

    def _add_rows(
        self, shapes: Any, rows: NDArray[np.void], users: Iterable[object]
    ) -> NDArray[np.int64]:
        if not is_geometry(shapes) and not isinstance(shapes, np.ndarray | _arrays.Columns):
            shapes = list(shapes)
        if _is_one_shape(shapes):
            shapes = [shapes]
        elif len(shapes) != len(rows):
            raise ValueError(f"there are {len(shapes)} shapes for {len(rows)} bodies")
        ids = self._native.add_bodies(tuple(self._use(shape) for shape in shapes), rows)
        for index, user in enumerate(users):
            self._users.give(int(ids[index]), user)
        return ids


def _one_for_each(users: object, count: int, name: str) -> list[Any]:
    if isinstance(users, str | bytes | Mapping) or not isinstance(users, Iterable):
        return [users] * count
    listed = users.tolist() if isinstance(users, np.ndarray) else list(users)
    if len(listed) != count:
        raise ValueError(f"{name} has {len(listed)} objects for {count} bodies")
    return listed


def _with_user_number(fields: Mapping[str, object]) -> Mapping[str, object]:
    return {**fields, "user": user_number(fields["user"])} if "user" in fields else fields


def _is_one_shape(shapes: Any) -> bool:
    """Tells one shape from a list of them. A list of vertices is one polygon."""
    if is_geometry(shapes) or isinstance(shapes, _arrays.Columns):
        return True
    return len(shapes) > 0 and not is_geometry(shapes[0]) and np.ndim(shapes[0]) == 1


def _check_names(fields: Iterable[str]) -> None:
    for name in fields:
        if name not in Body._fields:
            raise TypeError(f"a body has no field {name!r}; it has {', '.join(Body._fields)}")


def beside_ids(
    bodies: BodyIds, columns: list[Column], name: str
) -> tuple[NDArray[np.int64], list[Column]]:
    """Returns the ids, and the columns with their length."""
    ids = _arrays.as_ids(bodies)
    return ids, _arrays.align(columns, f"bodies and {name}", len(ids))


def _fill(field: NDArray[Any], values: object, name: str) -> None:
    """Writes one field of all bodies."""
    if name in ("layer", "mask"):
        columns: list[Column] = [_arrays.as_integers(values, name)]
        if columns[0].ndim > 1 or not ((columns[0] >= -(2**32)) & (columns[0] < 2**32)).all():
            raise ValueError(f"{name} must be an integer of 32 bits, or a flat array of them")
        columns = [columns[0] & 0xFFFFFFFF]
    elif field.ndim == 1:
        columns = [_arrays.as_column(values, name)]
    elif name == "scale" and not isinstance(values, _arrays.Columns):
        columns = _scale_columns(_arrays.as_floats(values, name), len(field))
    else:
        columns = _arrays.split(values, name, XY)
    columns = _arrays.align([np.asarray(c) for c in columns], f"position and {name}", len(field))
    # A number too large for float32 becomes infinity, which the library then refuses by name.
    with np.errstate(over="ignore"):
        field[...] = np.stack(columns, axis=1).reshape(field.shape)


def _scale_columns(scales: Column, count: int) -> list[Column]:
    if scales.shape == (2,) and count == 2 and scales[0] != scales[1]:
        raise ValueError("scale could be one (x, y) or one number for each body; give two rows")
    if scales.ndim == 2 or scales.shape == (2,):
        return _arrays.split(scales, "scale", XY)
    return [_arrays.as_column(scales, "scale")] * 2
