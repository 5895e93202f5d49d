"""A horde of five thousand chases you. Run with the arrow keys; your aura sends them far away.

./run python python/examples/pygame_horde.py [--outlines] [--screenshot FILE]
"""

import argparse
import math
from typing import Any, Protocol

import numpy as np
import pygame
from numpy.typing import NDArray

import graze
import graze.pygame

Points = NDArray[np.float32]

SIZE = (960, 720)
COUNT = 5000
RADIUS = 3.0
SPEED = 40.0
AURA = 40.0
DT = 1 / 60
# Each is (x, y, radius).
PILLARS = [(x, y, 36.0) for x in (-220.0, 220.0) for y in (-160.0, 160.0)]
ENEMIES, WALLS = 1, 2


class Collisions(Protocol):
    """The game's collision work. python/bench/horde.py does the same in C++ and with pymunk."""

    def advance(self, velocities: Points) -> tuple[Points, Points]:
        """Moves the horde for a frame, and returns its positions and velocities."""

    def within(self, centre: tuple[float, float], radius: float) -> NDArray[np.int64]:
        """Returns the numbers of the enemies that touch a circle."""

    def place(self, enemies: NDArray[np.int64], positions: Points) -> None:
        """Puts some enemies somewhere else."""


class GrazeCollisions:
    """The collision work, with a World."""

    def __init__(self, positions: Points) -> None:
        self.world = graze.World()
        # The enemies come first, so each one's id is its number.
        self.enemies = self.world.add_bodies(
            graze.Circle(RADIUS), positions, layer=ENEMIES, restitution=0, raises_events=False
        )
        for x, y, radius in PILLARS:
            pillar = graze.Circle(radius, (x, y))
            self.world.add_body(pillar, layer=WALLS, is_static=True, raises_events=False)

    def advance(self, velocities: Points) -> tuple[Points, Points]:
        """Moves the horde for a frame, and returns its positions and velocities."""
        self.world.set_velocities(self.enemies, velocities)
        self.world.step(DT)
        return self.world.get_positions(self.enemies), self.world.get_velocities(self.enemies)

    def within(self, centre: tuple[float, float], radius: float) -> NDArray[np.int64]:
        """Returns the numbers of the enemies that touch a circle."""
        return self.world.query_circles(centre, radius, mask=ENEMIES)[:, 1]

    def place(self, enemies: NDArray[np.int64], positions: Points) -> None:
        """Puts some enemies somewhere else."""
        self.world.set_positions(enemies, positions)


class Horde:
    """The rules of the game."""

    def __init__(self, count: int = COUNT) -> None:
        self.random = np.random.default_rng(1)
        # A sunflower's spiral keeps them apart at the start.
        number = np.arange(count) + 400
        self.positions = _polar(1.6 * RADIUS * np.sqrt(number), number * math.pi * (3 - 5**0.5))
        self.velocities = np.zeros_like(self.positions)
        self.rim = float(np.hypot(*self.positions[-1]))
        self.score = 0

    def play(self, collisions: Collisions, hero: tuple[float, float]) -> None:
        """Plays one frame."""
        toward = np.array(hero, np.float32) - self.positions
        wanted = toward * (SPEED / np.maximum(np.hypot(*toward.T), 1))[:, None]
        steered = self.velocities + 0.1 * (wanted - self.velocities)
        self.positions, self.velocities = collisions.advance(steered)

        struck = collisions.within(hero, AURA)
        returning = _polar(self.rim, self.random.uniform(0, math.tau, len(struck)))
        collisions.place(struck, returning)
        self.positions[struck] = returning
        self.score += len(struck)


def _polar(distance: float | NDArray[Any], angle: NDArray[Any]) -> Points:
    return np.column_stack([distance * np.cos(angle), distance * np.sin(angle)]).astype(np.float32)


def main() -> None:
    """Plays until the window is closed."""
    parser = argparse.ArgumentParser(description="A horde of 5,000, with graze.World.")
    parser.add_argument("--outlines", action="store_true", help="show the shapes and contacts")
    parser.add_argument("--screenshot", metavar="FILE", help="save frame 240, and stop")
    arguments = parser.parse_args()

    pygame.display.init()
    screen = pygame.display.set_mode(SIZE)
    middle = pygame.Vector2(SIZE) / 2
    clock = pygame.time.Clock()
    enemy = pygame.Surface((2 * RADIUS, 2 * RADIUS))
    enemy.set_colorkey("black")
    pygame.draw.circle(enemy, "#7fc96b", (RADIUS, RADIUS), RADIUS)

    horde = Horde()
    collisions = GrazeCollisions(horde.positions)
    hero = pygame.Vector2()
    frame = 0
    while not pygame.event.get(pygame.QUIT):
        pygame.event.clear()
        keys = pygame.key.get_pressed()
        hero.x += 2 * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT])
        hero.y += 2 * (keys[pygame.K_DOWN] - keys[pygame.K_UP])
        horde.play(collisions, (hero.x, hero.y))
        frame += 1
        if arguments.screenshot and frame < 240:
            continue

        screen.fill("#10141f")
        for x, y, radius in PILLARS:
            pygame.draw.circle(screen, "#3a4560", middle + pygame.Vector2(x, y), radius)
        corners = horde.positions + np.array(middle) - RADIUS
        screen.blits([(enemy, corner) for corner in corners.tolist()], False)
        pygame.draw.circle(screen, "#ff7a33", middle + hero, AURA, 1)
        pygame.draw.circle(screen, "#e8e8e8", middle + hero, 6)
        if arguments.outlines:
            graze.pygame.draw(screen, collisions.world, offset=middle)
        if arguments.screenshot:
            pygame.image.save(screen, arguments.screenshot)
            return
        pygame.display.set_caption(f"{horde.score} struck, {clock.get_fps():.0f} frames a second")
        pygame.display.flip()
        clock.tick(60)


if __name__ == "__main__":
    main()
