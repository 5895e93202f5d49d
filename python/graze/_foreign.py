"""pygame's rectangles and images, known by their methods so that pygame need not be installed."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def is_rect(value: object) -> bool:
    """Returns whether it is a `Rect` or an `FRect`, or the class of one."""
    return hasattr(value, "colliderect")


def rect_corners(rect: Any) -> tuple[float, float, float, float]:
    """Returns (min_x, min_y, max_x, max_y). A negative size reaches back from x or y."""
    x, y, width, height = rect
    return min(x, x + width), min(y, y + height), max(x, x + width), max(y, y + height)


def is_image(value: object) -> bool:
    """Returns whether it is a `Surface` or a `Mask`."""
    return hasattr(value, "get_at") and hasattr(value, "get_size")


def solid_pixels(image: Any, alpha: int) -> NDArray[np.bool_]:
    """Returns rows from the top. A surface is solid where it has this alpha and no colour key."""
    import pygame

    if isinstance(image, pygame.Surface):
        image = pygame.mask.from_surface(image, alpha - 1)
    solid: NDArray[np.bool_] = pygame.surfarray.array_red(image.to_surface()).T != 0
    return solid
