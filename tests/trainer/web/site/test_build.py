import ast
import hashlib
import re
import sys

import pytest

from solver.game.errors import InputError
from tests.trainer.cli.running import run
from trainer.web.site import build, parts, runtime


@pytest.fixture
def small_release(monkeypatch):
    files = build.templates() | {"icon.svg": b"<svg/>"}
    monkeypatch.setattr(build, "release_files", lambda *_: files)
    return files


def test_a_new_release_replaces_the_old_and_nothing_else(small_release, tmp_path):
    (tmp_path / "CNAME").write_text("mine")
    run("site", tmp_path)
    (old,) = tmp_path.glob("release-*")
    small_release["icon.svg"] = b"<svg></svg>"
    run("site", tmp_path)
    (new,) = tmp_path.glob("release-*")
    assert new != old
    assert f'"{new.name}/icon.svg"' in (tmp_path / "index.html").read_text()
    assert (tmp_path / "CNAME").read_text() == "mine"


def test_somebody_elses_page_is_not_overwritten(small_release, tmp_path):
    (tmp_path / "index.html").write_text("Our club")
    assert "not part of the site" in run("site", tmp_path, status=2).stderr
    assert (tmp_path / "index.html").read_text() == "Our club"


def test_nothing_that_is_shipped_imports_what_is_left_out():
    wanted = set()
    for name, content in runtime.program_files().items():
        if name.endswith(".py") and not name.startswith("solver/support/workers"):
            for node in ast.walk(ast.parse(content)):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    wanted |= {f"{getattr(node, 'module', None) or ''}.{each.name}".lstrip(".") for each in node.names}
    assert "sqlite3" in wanted
    assert [name for name in wanted if runtime.STANDARD_UNUSED.match(name.replace(".", "/"))] == []
    ours = [name.replace(".", "/") for name in wanted if name.startswith(("solver", "puzzles", "trainer"))]
    assert [name for name in ours if runtime._OURS_UNUSED.match(name)] == []


def test_nothing_that_is_shipped_needs_numpys_linear_algebra():
    sources = {name: content for name, content in runtime.program_files().items() if name.endswith(".py")}
    assert any(b"np.bincount" in content for content in sources.values())
    assert [name for name, content in sources.items() if re.search(rb"linalg|polyfit|multivariate", content)] == []


def test_it_says_when_node_is_missing(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "Install Node.js" in run("site", tmp_path / "site", status=2).stderr


def test_a_part_is_checked_and_then_kept(monkeypatch, tmp_path):
    monkeypatch.setenv("EUCHRE_CACHE", str(tmp_path))
    part, said = parts.Part("part", "1", hashlib.sha256(b"right").hexdigest()), []

    def registry(script):
        monkeypatch.setattr(parts, "_command", lambda _: [sys.executable, "-c", script])

    for script, words in [("exit('error: no network')", "no network"), ("open('p', 'w').write('wrong')", "checksum")]:
        registry(script)
        with pytest.raises(InputError, match=words):
            parts.fetch(part, print)
    registry("open('p', 'w').write('right')")
    assert [parts.fetch(part, said.append) for _ in range(2)] == [b"right"] * 2
    assert said == ["Fetching part 1."]


def test_only_final_releases_are_pinned():
    pinned = [parts.PYODIDE, parts.XZ, parts.NUMPY, *parts.PLAIN_WHEELS]
    assert [part for part in pinned if not re.fullmatch(r"[\d.]+", part.version)] == []
