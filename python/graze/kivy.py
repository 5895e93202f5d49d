"""A mixin that makes a Kivy widget collide as a polygon, and drawing a World on a canvas."""

import math
import os
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from kivy.properties import DictProperty, ObjectProperty, StringProperty
from numpy.typing import NDArray

from ._drawing import lines_of
from ._files import trace_alpha
from ._shapes import Box, Point, Polygon, Shape, Vec2, Vec2Like, as_shape
from ._world import World

__all__ = ["PolygonBehavior", "draw"]

_Mapper = Callable[[float, float], Vec2]
_Pose = tuple[Vec2, float, Vec2]

# Kivy shares one texture among the widgets that show an image, so each image is traced once.
_traced: WeakKeyDictionary[Any, Shape | None] = WeakKeyDictionary()
_pixels: WeakKeyDictionary[Any, NDArray[np.bool_]] = WeakKeyDictionary()


def draw(
    canvas: Any,
    world: World,
    *,
    offset: Vec2Like = (0, 0),
    scale: float | Vec2Like = 1,
    contacts: bool = True,
) -> None:
    """Draws the outline of each enabled body, and each contact with its normal.

    It replaces what an earlier call drew on that canvas. A point of the World goes to
    `point * scale + offset`.
    """
    from kivy.graphics import Color, InstructionGroup, Line

    drawing = InstructionGroup(group="graze")
    last_colour = None
    for colour, path in lines_of(world, offset, scale, contacts):
        if colour != last_colour:
            drawing.add(Color(*(channel / 255 for channel in colour)))
            last_colour = colour
        drawing.add(Line(points=path))
    canvas.remove_group("graze")
    canvas.add(drawing)


class PolygonBehavior:
    """Answers `collide_point` and `collide_widget` with a polygon. List it before the widget class.

        class Ship(PolygonBehavior, Image):
            pass

    With no `outline`, an Image or a Label collides where it shows solid pixels, and any other
    widget, such as a Button, as its rectangle. The polygon follows the widget's position, and the
    scale and rotation of a Scatter that the widget is, or is inside.

    Attributes:
        outline: Vertices or any other shape, from the widget's bottom left corner with y upward.
            Or the path of an image, whose solid pixels are stretched over the widget.
        outline_size: The widget's size at which the vertices are right. They then stretch as the
            widget is resized. With None they are multiplied by the widget's `scale`, if it has one.
        outlines: Several outlines by name, such as one for each frame of an animation.
        outline_name: The one of `outlines` that is in use, or "" for `outline`.
    """

    outline = ObjectProperty(None, allownone=True, force_dispatch=True)
    outline_size = ObjectProperty(None, allownone=True, force_dispatch=True)
    outlines = DictProperty({}, force_dispatch=True)
    outline_name = StringProperty("")

    def __init__(self, **kwargs: Any) -> None:
        self._sources: dict[str, Any] = {}
        self._placed: tuple[Shape, _Pose, Shape] | None = None
        self._cropped: tuple[Any, Vec2, Shape | None] | None = None
        widget: Any = self
        for name in ("outline", "outlines"):
            widget.fbind(name, self._forget_sources)
        super().__init__(**kwargs)

    def placed_outline(self) -> Shape | None:
        """Returns the shape in the parent's coordinates, or None for an image that is all clear."""
        return self._place(_unchanged)

    def collide_point(self, x: float, y: float) -> bool:
        """Returns whether a point, in the parent's coordinates, is in or on the polygon."""
        shape = self.placed_outline()
        if shape is None:
            return False
        min_x, min_y, max_x, max_y = shape.bounds
        is_near = min_x <= np.float32(x) <= max_x and min_y <= np.float32(y) <= max_y
        return bool(is_near) and shape.overlaps(Point((x, y)))

    def collide_widget(self, wid: Any) -> bool:
        """Returns whether the polygon touches another widget's, or its rectangle if it has none.

        Widgets with different parents are compared where they are in the window.
        """
        widget: Any = self
        are_siblings = widget.parent == wid.parent
        own = self._place(_unchanged if are_siblings else widget.to_window)
        to_common = _unchanged if are_siblings else wid.to_window
        if isinstance(wid, PolygonBehavior):
            other = wid._place(to_common)
        else:
            other = _UNIT_SQUARE.place(*_pose(wid, to_common, (0, 0), wid.size))
        return own is not None and other is not None and own.overlaps(other)

    def _forget_sources(self, *_: object) -> None:
        self._sources.clear()

    def _source(self) -> Any:
        """Returns the outline in use as a Shape or a texture, or None if there is none."""
        name = self.outline_name
        if name not in self._sources:
            if name and name not in self.outlines:
                known = list(self.outlines)
                raise ValueError(f"outline_name is {name!r}, but the outlines are {known}")
            outline = self.outlines[name] if name else self.outline
            if isinstance(outline, str | os.PathLike):
                self._sources[name] = _load_texture(os.fspath(outline))
            else:
                self._sources[name] = None if outline is None else as_shape(outline)
        return self._sources[name]

    def _local_outline(self) -> tuple[Shape | None, Vec2, Vec2]:
        """Returns the shape, where its origin is from the widget's corner, and its scale."""
        widget: Any = self
        source = self._source()
        width, height = widget.size
        if isinstance(source, Shape):
            if self.outline_size is not None:
                if min(self.outline_size) <= 0:
                    raise ValueError(f"outline_size is {self.outline_size}, but must be above 0")
                return source, (0, 0), (width / self.outline_size[0], height / self.outline_size[1])
            # A Scatter's scale is part of its transform already.
            factor = 1 if _is_scatter(widget) else getattr(widget, "scale", 1)
            return source, (0, 0), (factor, factor)
        if source is not None:
            return _trace(source), (0, 0), (width / source.width, height / source.height)
        texture = getattr(widget, "texture", None)
        is_image = hasattr(widget, "norm_image_size")
        # A button's texture is only its text.
        if texture is None or (hasattr(widget, "on_press") and not is_image):
            return _UNIT_SQUARE, (0, 0), (width, height)
        drawn = widget.norm_image_size if is_image else texture.size
        corner = ((width - drawn[0]) / 2, (height - drawn[1]) / 2)
        scale = (drawn[0] / texture.width, drawn[1] / texture.height)
        # An Image shows nothing outside its own rectangle.
        if is_image and min(corner) < -0.001 and min(scale) > 0:
            margins = (max(-corner[0], 0) / scale[0], max(-corner[1], 0) / scale[1])
            if self._cropped is None or self._cropped[:2] != (texture, margins):
                self._cropped = texture, margins, _trace_middle(texture, margins)
            return self._cropped[2], corner, scale
        return _trace(texture), corner, scale

    def _place(self, from_parent: _Mapper) -> Shape | None:
        shape, corner, scale = self._local_outline()
        if shape is None:
            return None
        pose = _pose(self, from_parent, corner, scale)
        if self._placed is None or self._placed[0] is not shape or self._placed[1] != pose:
            self._placed = shape, pose, shape.place(*pose)
        return self._placed[2]


_UNIT_SQUARE = Box(0, 0, 1, 1)


def _unchanged(x: float, y: float) -> Vec2:
    return x, y


def _to_parent(widget: Any, x: float, y: float) -> Vec2:
    """Maps a point from the widget's corner. A ScrollView's own method maps that of its content."""
    point: Vec2 = widget.to_parent(x, y) if _is_scatter(widget) else (widget.x + x, widget.y + y)
    return point


def _is_scatter(widget: Any) -> bool:
    return hasattr(widget, "transform_inv")


def _pose(widget: Any, from_parent: _Mapper, corner: Vec2, scale: Vec2) -> _Pose:
    """Finds a shape's position, angle and scale from where Kivy maps three of its points."""
    x, y = corner
    # A power of two keeps the division exact, and a long arm keeps the angle precise.
    arm = 1024
    origin, right, up = (
        complex(*from_parent(*_to_parent(widget, *point)))
        for point in ((x, y), (x + arm, y), (x, y + arm))
    )
    x_axis = (right - origin) / arm
    y_axis = (up - origin) / arm
    angle = math.degrees(math.atan2(x_axis.imag, x_axis.real))
    y_length = math.copysign(abs(y_axis), (x_axis.conjugate() * y_axis).imag)
    if math.isclose(abs(x_axis), abs(y_length)):
        # A shape with a radius needs two scales of exactly the same size.
        y_length = math.copysign(abs(x_axis), y_length)
    return (origin.real, origin.imag), angle, (scale[0] * abs(x_axis), scale[1] * y_length)


def _load_texture(path: str) -> Any:
    # Kivy's graphics are imported late, so that outlines of vertices work without a display.
    from kivy.core.image import Image
    from kivy.resources import resource_find

    found = resource_find(path)
    if found is None:
        raise ValueError(f"Kivy finds no image at {path}")
    return Image(found).texture


def _solid_pixels(texture: Any) -> NDArray[np.bool_]:
    """Returns the rows from the bottom, as OpenGL does, so that y is upward as it is."""
    if texture not in _pixels:
        from kivy.graphics import ClearBuffers, ClearColor, Fbo, Rectangle

        # Drawing the texture gives the pixels that users see, even if it is flipped or in an atlas.
        frame = Fbo(size=texture.size)
        with frame:
            ClearColor(0, 0, 0, 0)
            ClearBuffers()
            Rectangle(texture=texture, size=texture.size)
        frame.draw()
        pixels = np.frombuffer(frame.pixels, np.uint8).reshape(texture.height, texture.width, 4)
        _pixels[texture] = pixels[:, :, 3] >= 128
    return _pixels[texture]


def _trace(texture: Any) -> Shape | None:
    if texture not in _traced:
        solid = _solid_pixels(texture)
        _traced[texture] = trace_alpha(solid) if solid.any() else None
    return _traced[texture]


def _trace_middle(texture: Any, margins: Vec2) -> Shape | None:
    """Traces what is left once so many pixels, or parts of one, are cut from each side."""
    x, y = math.floor(margins[0]), math.floor(margins[1])
    solid = _solid_pixels(texture)[y : texture.height - y, x : texture.width - x]
    if not solid.any():
        return None
    far = np.subtract(texture.size, margins)
    return Polygon.from_parts(
        [np.clip(np.add(ring, (x, y)), margins, far) for ring in rings]
        for rings in trace_alpha(solid).parts
    )
