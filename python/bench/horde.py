"""The game of examples/pygame_horde.py, with its collision work done in three ways and timed."""

import ctypes
import math
import sys
import time
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import graze

sys.path.append(str(Path(__file__).resolve().parents[1] / "examples"))
from pygame_horde import DT, PILLARS, RADIUS, Collisions, GrazeCollisions, Horde, Points

__all__ = ["Game", "GrazeCollisions", "InCpp", "Stopwatch", "WithPymunk"]

# By then the horde has closed in, and is pressed together.
WARM_UP_FRAMES = 300


class Stopwatch:
    """Adds up the time of another's collision work."""

    def __init__(self, inner: Collisions) -> None:
        self.seconds = 0.0
        self.advance = self._timed(inner.advance)
        self.within = self._timed(inner.within)
        self.place = self._timed(inner.place)

    def _timed(self, call: Callable[..., Any]) -> Callable[..., Any]:
        def timed(*arguments: object) -> Any:
            start = time.perf_counter()
            answer = call(*arguments)
            self.seconds += time.perf_counter() - start
            return answer

        return timed


class InCpp:
    """The same calls from horde.cpp, which keeps its own time."""

    def __init__(self, library: ctypes.CDLL, positions: Points) -> None:
        self.library, self.count = library, len(positions)
        library.new_horde.restype = ctypes.c_void_p
        library.horde_seconds.restype = ctypes.c_double
        library.horde_within.restype = ctypes.c_size_t
        self.horde = ctypes.c_void_p(
            library.new_horde(
                positions.T.copy().ctypes,
                ctypes.c_size_t(self.count),
                ctypes.c_float(RADIUS),
                np.array(PILLARS, np.float32).ctypes,
                ctypes.c_size_t(len(PILLARS)),
            )
        )
        weakref.finalize(self, library.delete_horde, self.horde)

    @property
    def seconds(self) -> float:
        """The time of the calls so far."""
        return float(self.library.horde_seconds(self.horde))

    def advance(self, velocities: Points) -> tuple[Points, Points]:
        """See `Collisions`."""
        positions, columns = np.empty((2, self.count), np.float32), velocities.T.copy()
        self.library.advance_horde(self.horde, ctypes.c_float(DT), positions.ctypes, columns.ctypes)
        return positions.T.copy(), columns.T.copy()

    def within(self, centre: tuple[float, float], radius: float) -> NDArray[np.int64]:
        """See `Collisions`."""
        found = np.empty(self.count, np.int64)
        circle = map(ctypes.c_float, (*centre, radius))
        return found[: self.library.horde_within(self.horde, *circle, found.ctypes)]

    def place(self, enemies: NDArray[np.int64], positions: Points) -> None:
        """See `Collisions`."""
        count = ctypes.c_size_t(len(enemies))
        self.library.place_in_horde(self.horde, enemies.ctypes, count, positions.T.copy().ctypes)


class WithPymunk:
    """The same work with pymunk's batch calls, and bodies that neither spin nor rub."""

    def __init__(self, positions: Points, spatial_hash: bool) -> None:
        import pymunk
        import pymunk.batch

        self.batch, self.buffer = pymunk.batch, pymunk.batch.Buffer()
        self.filter = pymunk.ShapeFilter(mask=1)
        self.space = pymunk.Space()
        if spatial_hash:
            self.space.use_spatial_hash(4 * RADIUS, 10 * len(positions))
        self.bodies = [pymunk.Body(1, math.inf) for _ in positions]
        self.number_of = {}
        for number, (body, xy) in enumerate(zip(self.bodies, positions.tolist(), strict=True)):
            body.position = xy
            shape = pymunk.Circle(body, RADIUS)
            self.number_of[shape] = number
            self.space.add(body, shape)
        for x, y, radius in PILLARS:
            pillar = pymunk.Circle(self.space.static_body, radius, (x, y))
            pillar.filter = pymunk.ShapeFilter(categories=2)
            self.space.add(pillar)

    def advance(self, velocities: Points) -> tuple[Points, Points]:
        """See `Collisions`. The batches list the moving bodies in the order of adding."""
        fields = self.batch.BodyFields
        given = self.batch.Buffer()
        # The space's own static body may be listed after them.
        padded = np.zeros((len(velocities) + 1, 2))
        padded[:-1] = velocities
        given.set_float_buf(padded.ravel())
        self.batch.set_space_bodies(self.space, fields.VELOCITY, given)
        self.space.step(DT)
        self.buffer.clear()
        self.batch.get_space_bodies(self.space, fields.POSITION | fields.VELOCITY, self.buffer)
        rows = np.frombuffer(self.buffer.float_buf()).reshape(-1, 4)[: len(velocities)]
        return rows[:, :2].astype(np.float32), rows[:, 2:].astype(np.float32)

    def within(self, centre: tuple[float, float], radius: float) -> NDArray[np.int64]:
        """See `Collisions`."""
        found = self.space.point_query(centre, radius, self.filter)
        return np.array([self.number_of[hit.shape] for hit in found], np.int64)

    def place(self, enemies: NDArray[np.int64], positions: Points) -> None:
        """See `Collisions`. The next step moves their shapes."""
        for number, xy in zip(enemies.tolist(), positions.tolist(), strict=True):
            self.bodies[number].position = xy


class Game:
    """One game, which goes on from each repetition to the next. The hero walks in a circle."""

    def __init__(self, count: int, make: Callable[[Points], Any]) -> None:
        self.horde = Horde(count)
        self.collisions = make(self.horde.positions)
        self.frame = 0
        self.play(WARM_UP_FRAMES)

    def play(self, frames: int) -> tuple[float, list[Any]]:
        """Returns the mean seconds of a frame's collision work, and each frame's positions."""
        before, answers = self.collisions.seconds, []
        for _ in range(frames):
            self.frame += 1
            angle = self.frame / 200
            self.horde.play(self.collisions, (60 * math.cos(angle), 60 * math.sin(angle)))
            answers.append(self.horde.positions.tobytes())
        return (self.collisions.seconds - before) / frames, answers

    def overlap(self) -> float:
        """Returns the deepest overlap of two enemies but for one in a hundred, in diameters."""
        positions = self.horde.positions
        first, second = positions[graze.circle_pairs(positions, RADIUS).T]
        depths = 1 - np.hypot(*(first - second).T) / (2 * RADIUS)
        return float(np.quantile(depths, 0.99)) if len(depths) else 0
