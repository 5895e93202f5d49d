"""Times graze from Python beside scipy, shapely, pygame, pymunk and C++, and writes a results CSV.

Every call is timed as a user makes it, with conversion, on one thread. The input differs from frame
to frame, and each method's answers are compared with the baseline's.
"""

import argparse
import csv
import ctypes
import os
import platform
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import graze
from graze import _core

FRAMES = 8
SEED = 1
RADIUS = 1.0


@dataclass
class Method:
    """One way to do a scenario's work. `play` gives a frame's mean seconds, and each answer.

    A solver's answers are its own, so they are compared only if `is_exact`. `note` then says how
    good they are.
    """

    name: str
    role: str
    play: Callable[[], tuple[float, list[Any]]]
    version: str = ""
    is_exact: bool = True
    note: Callable[[], str] = str
    samples_ms: list[float] = field(default_factory=list)
    answers: list[Any] = field(default_factory=list)


@dataclass
class Scenario:
    """Some work, and the methods that do it. The first is the baseline.

    Methods that are close need more repetitions to tell apart, and `effort` multiplies them.
    """

    name: str
    stage: str
    n: int
    methods: list[Method]
    effort: int = 1


def timed(
    call: Callable[[Any], Any], frames: Sequence[Any], canonical: Callable[[Any], Any]
) -> tuple[float, list[Any]]:
    """Plays the frames once for their answers, which also warms up, and once for their time."""
    answers = [canonical(call(frame)) for frame in frames]
    start = time.perf_counter()
    for frame in frames:
        call(frame)
    return (time.perf_counter() - start) / len(frames), answers


def scattered(n: int) -> NDArray[np.float64]:
    """Returns frames of centres, for circles that cover a fifth of a square.

    graze rounds its input to float32, so these are rounded already and both sides get one question.
    """
    side = (n * np.pi * RADIUS**2 / 0.2) ** 0.5
    centres = np.random.default_rng(SEED).uniform(0, side, (FRAMES, n, 2))
    return centres.astype(np.float32).astype(np.float64)


def sorted_pairs(pairs: NDArray[Any]) -> bytes:
    """Returns a form in which two equal sets of pairs compare equal."""
    return bytes(np.sort(pairs[:, 0].astype(np.int64) << 32 | pairs[:, 1]))


def circle_pairs(n: int) -> Scenario:
    """All pairs of equal circles, from an (n, 2) array of float64."""
    import scipy
    from scipy.spatial import cKDTree

    def with_scipy(xy: NDArray[np.float64], **options: bool) -> Any:
        return cKDTree(xy, **options).query_pairs(2 * RADIUS, output_type="ndarray")

    play = partial(timed, frames=list(scattered(n)), canonical=sorted_pairs)
    tuned = partial(with_scipy, balanced_tree=False, compact_nodes=False)
    methods = [
        Method("scipy", "peer", partial(play, with_scipy), scipy.__version__),
        Method("scipy-unbalanced", "peer", partial(play, tuned), scipy.__version__),
        Method("graze", "graze", partial(play, lambda xy: graze.circle_pairs(xy, RADIUS))),
    ]
    return Scenario("python-circle-pairs", "full", n, methods)


def points_in_polygon(n: int) -> Scenario:
    """Points, as float64, in the box around a concave polygon of 64 vertices."""
    import shapely

    if not hasattr(shapely, "intersects_xy"):
        raise ImportError(f"shapely is {shapely.__version__}, and intersects_xy came in 2.0")
    random = np.random.default_rng(SEED)
    angles = np.linspace(0, 2 * np.pi, 64, endpoint=False)
    ring = np.column_stack([np.cos(angles), np.sin(angles)]) * random.uniform(60, 100, (64, 1))
    vertices = ring.astype(np.float32).astype(np.float64)
    points = random.uniform(vertices.min(0), vertices.max(0), (FRAMES, n, 2))
    frames = list(points.astype(np.float32).astype(np.float64))
    prepared = shapely.Polygon(vertices)
    shapely.prepare(prepared)

    # shapely gets contiguous columns and a polygon prepared outside the timer. graze gets neither.
    columns = [(xy[:, 0].copy(), xy[:, 1].copy()) for xy in frames]
    with_shapely = partial(timed, lambda xy: shapely.intersects_xy(prepared, *xy), columns, bytes)
    with_graze = partial(timed, partial(graze.points_in_polygon, vertices), frames, bytes)
    methods = [
        Method("shapely", "peer", with_shapely, shapely.__version__),
        Method("graze", "graze", with_graze),
    ]
    return Scenario("python-points-in-polygon", "kernel", n, methods)


def group_collide(n: int) -> Scenario:
    """Bullets of 8 pixels against five times as many sprites of 16, on 1920 by 1080."""
    import pygame

    from graze.pygame import groupcollide

    random = np.random.default_rng(SEED)

    def group(count: int, side: int) -> Any:
        sprites: list[Any] = [pygame.sprite.Sprite() for _ in range(count)]
        for sprite, corner in zip(
            sprites, random.integers(0, (1920, 1080), (count, 2)).tolist(), strict=True
        ):
            sprite.rect = pygame.Rect(corner, (side, side))
        return pygame.sprite.Group(sprites)

    frames = [(group(n // 6, 8), group(n - n // 6, 16)) for _ in range(2)]

    def play(collide: Callable[..., Any]) -> tuple[float, list[Any]]:
        return timed(lambda groups: collide(*groups, False, False), frames, lambda d: [*d.items()])

    methods = [
        Method("pygame", "peer", partial(play, pygame.sprite.groupcollide), pygame.version.ver),
        Method("graze", "graze", partial(play, groupcollide)),
    ]
    return Scenario("python-groupcollide", "broad", n, methods)


def frames_in_cpp() -> ctypes.CDLL:
    """Loads the library of this folder's C++ files."""
    library = Path(_core.__file__).parents[1] / "libgraze_world_frames.so"
    if not library.exists():
        raise ImportError("the frames in C++ are built by ./run python, and are not installed")
    return ctypes.CDLL(str(library))


def world_frame(n: int) -> Scenario:
    """`set_positions` for every circle, and `collide`. C++ reads float32 columns."""
    columns = np.ascontiguousarray(scattered(n).transpose(0, 2, 1), np.float32)
    play_frames = frames_in_cpp().play_world_frames
    pointer, size = ctypes.c_void_p, ctypes.c_size_t
    play_frames.argtypes = [pointer, size, size, ctypes.c_float, pointer]
    play_frames.restype = ctypes.c_double

    def in_cpp() -> tuple[float, list[Any]]:
        checksums = np.zeros(FRAMES, np.uint64)
        seconds = play_frames(columns.ctypes.data, FRAMES, n, RADIUS, checksums.ctypes.data)
        return seconds, checksums.tolist()

    def in_python(frames: Sequence[NDArray[Any]]) -> tuple[float, list[Any]]:
        world = graze.World()
        bodies = world.add_bodies(graze.Circle(RADIUS), np.zeros((n, 2)))

        def frame(xy: NDArray[Any]) -> NDArray[np.int64]:
            world.set_positions(bodies, xy)
            return world.collide()

        return timed(frame, frames, lambda pairs: int((pairs + 1).prod(1).sum(dtype=np.uint64)))

    as_columns = [frame.T for frame in columns]
    as_rows = [np.ascontiguousarray(frame, np.float64) for frame in as_columns]
    methods = [
        Method("graze-cpp", "baseline", in_cpp),
        Method("graze", "graze", partial(in_python, as_columns)),
        Method("graze-float64-rows", "graze", partial(in_python, as_rows)),
    ]
    return Scenario("python-world-frame", "full", n, methods, effort=5)


def horde_frame(n: int) -> Scenario:
    """The collision work of a frame of examples/pygame_horde.py."""
    from horde import Game, GrazeCollisions, InCpp, Stopwatch, WithPymunk

    def method(name: str, role: str, make: Callable[[Any], Any], version: str = "") -> Method:
        game = Game(n, make)

        def note() -> str:
            return f"99% of overlaps are within {game.overlap():.2f} of a diameter"

        return Method(name, role, partial(game.play, FRAMES), version, role != "peer", note)

    methods = [
        method("graze-cpp", "baseline", partial(InCpp, frames_in_cpp())),
        method("graze", "graze", lambda xy: Stopwatch(GrazeCollisions(xy))),
    ]
    try:
        from pymunk import version
    except ImportError as error:
        print(f"pymunk is left out: {error}", file=sys.stderr)
    else:
        methods += [
            method("pymunk", "peer", lambda xy: Stopwatch(WithPymunk(xy, False)), version),
            method("pymunk-hash", "peer", lambda xy: Stopwatch(WithPymunk(xy, True)), version),
        ]
    return Scenario("python-horde", "step", n, methods, effort=5)


def measure(scenario: Scenario, repetitions: int) -> list[dict[str, object]]:
    """Lets the methods take turns, so that a busy moment slows them all. Returns their rows."""
    for _ in range(repetitions * scenario.effort):
        for method in scenario.methods:
            seconds, method.answers = method.play()
            method.samples_ms.append(1000 * seconds)
    baseline = scenario.methods[0]
    rows = []
    for method in scenario.methods:
        is_right = method.answers == baseline.answers or not method.is_exact
        note = method.note() if is_right else f"its answers differ from those of {baseline.name}"
        median = statistics.median(method.samples_ms)
        ratio = statistics.median(baseline.samples_ms) / median
        verdict = f"{ratio:7.2f} times as fast as {baseline.name}" if is_right else "WRONG"
        print(f"{scenario.name:26} {method.name:20} {median:9.3f} ms {verdict}  {note}", flush=True)
        row: dict[str, object] = {
            "format": 1,
            "scenario": scenario.name,
            "stage": scenario.stage,
            "n": scenario.n,
            "method": method.name,
            "params": "",
            "isa": "scalar" if method.role == "peer" else _core.isa,
            "threads": 1,
            "role": method.role,
            "status": "ok" if is_right else "wrong",
            "note": note,
            "time_ms": f"{median:.6g}",
            "samples_ms": " ".join(f"{sample:.6g}" for sample in method.samples_ms),
            "seed": SEED,
            "frames": len(method.answers),
            "cpu": processor(),
            "compiler": f"Python {platform.python_version()}, numpy {np.__version__}",
            "timestamp": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            "version": method.version,
            "command": " ".join(["compare.py", *sys.argv[1:]]),
            "timing": "every-call",
        }
        rows.append(row)
    return rows


def processor() -> str:
    """Returns the name of the CPU, where Linux gives one."""
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return names[0] if names else platform.machine()


WORKS: dict[str, tuple[Callable[[int], Scenario], int]] = {
    "circle-pairs": (circle_pairs, 100_000),
    "points-in-polygon": (points_in_polygon, 100_000),
    "groupcollide": (group_collide, 6_000),
    "world-frame": (world_frame, 100_000),
    "horde": (horde_frame, 5_000),
}


def main() -> int:
    """Returns 1 if any answer was wrong, and 2 if nothing could be measured."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=WORKS, action="append", help="may be given again")
    parser.add_argument("--out", type=Path, default=Path("results/python"), help="a folder")
    parser.add_argument("--repetitions", type=int, default=7)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the object counts")
    arguments = parser.parse_args()
    if arguments.repetitions < 1 or not 0.001 <= arguments.scale <= 100:
        parser.error("--repetitions must be 1 or more, and --scale from 0.001 to 100")

    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    rows = []
    for name in arguments.only or WORKS:
        make, count = WORKS[name]
        try:
            scenario = make(round(count * arguments.scale))
        except ImportError as error:
            print(f"{name} is left out: {error}", file=sys.stderr)
            continue
        rows += measure(scenario, arguments.repetitions)
    if not rows:
        return 2
    arguments.out.mkdir(parents=True, exist_ok=True)
    with open(arguments.out / "results.csv", "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    return int(any(row["status"] == "wrong" for row in rows))


if __name__ == "__main__":
    sys.exit(main())
