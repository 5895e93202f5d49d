import ast
import csv
import doctest
import inspect
import re
import sys
from pathlib import Path

import pytest
from support import ROOT, need_module, need_setting, run, run_python

import graze
from graze import _core

PACKAGE = Path(graze.__file__).parent


def test_it_imports_without_pygame_and_kivy(tmp_path):
    code = """
        import sys
        sys.modules.update(pygame=None, kivy=None)
        import graze
        print(graze.__version__)
    """
    assert (
        f"VERSION {run_python(code, cwd=tmp_path).strip()} "
        in (ROOT / "CMakeLists.txt").read_text()
    )


def test_the_stub_lists_what_the_module_has():
    def public(scope):
        return {name for name in vars(scope) if not name.startswith("_")}

    assert (PACKAGE / "py.typed").exists()
    nodes = ast.parse((PACKAGE / "_core.pyi").read_text()).body
    listed = {node.target.id for node in nodes if isinstance(node, ast.AnnAssign)}
    listed |= {node.name for node in nodes if hasattr(node, "name")}
    assert {name for name in listed if not name.startswith("_")} == public(_core)
    for node in nodes:
        if isinstance(node, ast.ClassDef):
            assert {method.name for method in node.body} - {"__init__"} == public(
                getattr(_core, node.name)
            )


def test_everything_public_has_a_docstring():
    members = [getattr(graze, name) for name in graze.__all__ if name != "ShapeLike"]
    members += [getattr(graze.World, name) for name in dir(graze.World) if name[0] != "_"]
    assert [member for member in members if not inspect.getdoc(member)] == []
    assert doctest.testmod(graze) == (0, 2)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manual_shows_what_its_examples_print(page, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    pattern = r"```python\n((?:(?!```).)*)```\n\n```text\n(.*?)```"
    examples = re.findall(pattern, (ROOT / page).read_text(), re.DOTALL)
    assert examples
    for code, output in examples:
        assert run_python(code, cwd=tmp_path) == output


def test_the_command_charts_the_benchmark(tmp_path):
    command = need_setting("GRAZE_COMMAND")
    need_module("scipy")
    need_module("pygame")
    script = ROOT / "python/bench/compare.py"
    run(sys.executable, script, "--scale", 0.02, "--repetitions", 1, "--out", tmp_path)
    with open(tmp_path / "results.csv") as file:
        rows = list(csv.DictReader(file))
    assert {"scipy", "pygame", "graze-cpp", "graze"} <= {row["method"] for row in rows}
    assert {row["status"] for row in rows} == {"ok"}
    run(command, "report", tmp_path)
    for scenario in ("python-groupcollide", "python-horde"):
        assert scenario in (tmp_path / "report.html").read_text()
