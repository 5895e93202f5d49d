import sys

import numpy as np
import pytest
from support import LEVEL, ROOT, need_module, need_setting, run

import graze

need_setting("DISPLAY")
# A texture needs the OpenGL context of a window.
need_module("kivy.core.window")
PolygonBehavior = need_module("graze.kivy").PolygonBehavior
Builder = need_module("kivy.lang").Builder
Button = need_module("kivy.uix.button").Button
Image = need_module("kivy.uix.image").Image
RelativeLayout = need_module("kivy.uix.relativelayout").RelativeLayout
Scatter = need_module("kivy.uix.scatter").Scatter
ScrollView = need_module("kivy.uix.scrollview").ScrollView
Texture = need_module("kivy.graphics.texture").Texture
Widget = need_module("kivy.uix.widget").Widget

WEDGE = [(0, 0), (100, 0), (0, 50)]


class Solid(PolygonBehavior, Widget):
    pass


class Picture(PolygonBehavior, Image):
    pass


class Turning(PolygonBehavior, Scatter):
    pass


def test_vertices_follow_position_and_scale():
    wedge = Solid(outline=np.array(WEDGE), pos=(10, 20))
    assert wedge.collide_point(60, 45)
    assert not wedge.collide_point(61, 45)
    wedge.x = 11
    assert wedge.collide_point(61, 45)
    wedge.scale = 2
    assert wedge.placed_outline().bounds == (11, 20, 211, 120)
    wedge.outline_size = (100, 50)
    wedge.size = (50, 200)
    assert wedge.placed_outline().bounds == (11, 20, 61, 220)


def test_switching_among_outlines():
    hero = Solid(outline=WEDGE, outlines={"duck": graze.Box(0, 0, 9, 9)})
    hero.outline_name = "duck"
    assert not hero.collide_point(20, 5)
    hero.outlines["duck"] = graze.Box(0, 0, 20, 9)
    assert hero.collide_point(20, 5)
    hero.outline_name = ""
    assert hero.collide_point(90, 0)
    hero.outline = None
    assert hero.collide_point(100, 100)
    hero.outline_name = "jump"
    with pytest.raises(ValueError, match=r"'jump', but the outlines are \['duck'\]"):
        hero.collide_point(0, 0)


def test_collide_widget():
    wedge, other = Solid(outline=WEDGE), Solid(outline=WEDGE, pos=(50, 26))
    plain = Widget(pos=(50, 26))
    for widget in (other, plain):
        assert not wedge.collide_widget(widget)
        widget.y = 25
        assert wedge.collide_widget(widget)
    layout = RelativeLayout(pos=(1000, 0))
    layout.add_widget(other)
    assert not wedge.collide_widget(other)
    wedge.x = 1000
    assert wedge.collide_widget(other)
    assert other.collide_widget(wedge)


def test_a_scatter_turns_and_scales_its_outline(random):
    wedge = Turning(outline=WEDGE, size=(100, 50))
    wedge.scale, wedge.rotation, wedge.pos = 2, 30, (40, 70)
    points = random.uniform(0, 300, (300, 2)).tolist()
    local = [wedge.to_local(*point) for point in points]
    expected = [x >= 0 and y >= 0 and x + 2 * y <= 100 for x, y in local]
    assert any(expected)
    assert [wedge.collide_point(*point) for point in points] == expected


def test_an_outline_from_the_kv_language():
    widget = Builder.load_string("Solid:\n    pos: 5, 5\n    outline: [(0, 0), (9, 0), (0, 9)]")
    assert widget.placed_outline().bounds == (5, 5, 14, 14)


def test_an_image_collides_where_it_is_drawn_with_y_upward():
    pixels = np.zeros((16, 32, 4), np.uint8)
    pixels[:4, :8] = 255
    texture = Texture.create(size=(32, 16))
    texture.blit_buffer(pixels.tobytes(), colorfmt="rgba")
    picture = Picture(texture=texture, pos=(100, 0), size=(64, 64), allow_stretch=True)
    assert picture.placed_outline().bounds == (100, 16, 116, 24)
    picture.texture = texture.get_region(16, 0, 16, 16)
    assert not picture.collide_point(101, 1)
    assert not picture.collide_widget(Widget(pos=(100, 0)))


@pytest.mark.parametrize(
    ("fit_mode", "expected"),
    [
        ("scale-down", (30, 45, 48, 50)),
        ("contain", (0, 37.5, 45, 50)),
        ("fill", (0, 0, 45, 50)),
        ("cover", (0, 0, 30, 50)),
    ],
)
def test_every_fit_mode(fit_mode, expected):
    if not hasattr(Image, "fit_mode"):
        pytest.skip("fit_mode came with Kivy 2.2")
    pixels = np.zeros((10, 40, 4), np.uint8)
    pixels[:5, :18] = 255
    texture = Texture.create(size=(40, 10))
    texture.blit_buffer(pixels.tobytes(), colorfmt="rgba")
    picture = Picture(texture=texture, size=(100, 100), fit_mode=fit_mode)
    assert picture.placed_outline().bounds == expected
    # Here `cover` cuts through the middle of a pixel.
    picture.width = 93
    Builder.sync()
    shown = picture.export_as_image().texture
    ys, xs = np.nonzero(
        np.frombuffer(shown.pixels, np.uint8).reshape(100, 93, 4)[::-1, :, 3] >= 128
    )
    drawn = (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1)
    assert picture.placed_outline().bounds == pytest.approx(drawn, abs=1)


def test_a_button_is_more_than_its_text():
    class Key(PolygonBehavior, Button):
        pass

    key = Key(text="Go", pos=(10, 10), size=(200, 80))
    key.texture_update()
    assert key.texture is not None
    assert key.placed_outline().bounds == (10, 10, 210, 90)


def test_over_and_inside_a_scroll_view():
    class Pane(PolygonBehavior, ScrollView):
        pass

    for view in (ScrollView(), Pane()):
        view.pos, view.size = (300, 300), (200, 200)
        content = Widget(size=(200, 1000), size_hint=(None, None))
        top = Solid(outline=WEDGE, pos=(0, 900))
        content.add_widget(top)
        view.add_widget(content)
        view.update_from_scroll()
        assert Solid(outline=WEDGE, pos=(450, 350)).collide_widget(view)
        assert not Solid(outline=WEDGE, pos=(0, 0)).collide_widget(view)
        assert top.collide_widget(view)
        assert top.collide_widget(Widget(pos=(310, 410), size=(1, 1)))
    assert view.collide_point(301, 499)


def test_draw_replaces_its_last_drawing():
    world = graze.World()
    ball = world.add_body(graze.Circle(2))
    widget = Widget(size=(100, 100))
    for x in (3, 7):
        world.set_position(ball, (x, 3))
        need_module("graze.kivy").draw(widget.canvas, world, scale=10)
    shown = np.frombuffer(widget.export_as_image().texture.pixels, np.uint8).reshape(100, 100, 4)
    ys, xs = np.nonzero(shown[::-1, :, 3])
    assert [xs.min(), ys.min(), xs.max(), ys.max()] == pytest.approx([50, 10, 90, 50], abs=1.5)


def test_a_file_gives_the_outline_of_trace_sprite(random):
    path = LEVEL / "ship.png"
    exact = graze.trace_sprite(path, tolerance=0, flip_y=True)
    mirrored = exact.place((0, 48), scale=(1, -1))
    points = random.uniform(0, 48, (2000, 2))
    for widget in (Picture(source=str(path), size=(48, 48)), Solid(outline=path, size=(48, 48))):
        inside = graze.points_in_polygon(widget.placed_outline(), points)
        errors, mirror_errors = (
            (inside != graze.points_in_polygon(s, points)).mean() for s in (exact, mirrored)
        )
        assert errors < 0.04
        assert errors <= mirror_errors


def test_the_example_marks_the_rock_that_the_ship_touches(tmp_path):
    run(sys.executable, ROOT / "python/examples/kivy_ship.py", "--screenshot", tmp_path / "a.png")
    pygame = need_module("pygame")
    pixels = pygame.surfarray.array3d(pygame.image.load(str(tmp_path / "a.png")))
    columns, _ = np.nonzero((abs(pixels - np.array([255, 122, 51])) <= 1).all(2))
    assert 400 < columns.min() < columns.max() < 600
