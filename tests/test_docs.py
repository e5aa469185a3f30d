import re
import shlex
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

import solver
from solver.explain.principles import PRINCIPLES
from trainer.cli.app import COMMANDS, app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/**/*.md"))]
FLAG = r"(?<= )--?[a-z][a-z-]*"
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def links(page):
    """Each file that the page links to or shows, with the heading that it names there."""
    found = re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', read(page))
    return [((page.parent / target).resolve() if target else page, anchor) for target, anchor in found]


@cache
def flags(command):
    options = get_command(app).get_command(None, command).params
    return {flag for option in options for flag in (*option.opts, *option.secondary_opts)}


def test_the_python_example_runs():
    (example,) = re.findall(r"```python\n(.*?)```", read("docs/reference/python.md"), re.DOTALL)
    assert example.count("assert") == 3
    exec(example, {})


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in links(page):
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(path), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_readme_links_to_every_page():
    assert {page.resolve() for page in PAGES[1:]} <= {path for path, _ in links(PAGES[0])}


@each_page
def test_the_files_and_modules_named_exist(page):
    paths = re.findall(r"[` ]((?:solver|puzzles|trainer|tests|docs|examples)/[\w./-]*\w)", read(page))
    assert [path for path in paths if not (ROOT / path).exists()] == []
    assert [name for name in re.findall(r"python -m ([\w.]+)", read(page)) if not find_spec(name)] == []


def test_the_pages_that_the_source_names_exist():
    files = [path for folder in ("solver", "puzzles", "trainer") for path in (ROOT / folder).rglob("*.py")]
    named = {page for path in files for page in re.findall(r"docs/[\w/-]+\.md", read(path))}
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


def test_the_commands_and_flags_on_show_exist():
    shown = re.findall(r"(?:^ *|`|bin/)euchre ([a-z]+)([^`\n#]*)", "\n".join(map(read, PAGES)), re.MULTILINE)
    assert {name for name, _ in shown} == set(COMMANDS)
    assert [(name, flag) for name, rest in shown for flag in re.findall(FLAG, rest) if flag not in flags(name)] == []


def test_the_guides_buttons_are_on_the_pages():
    files = [*ROOT.glob("trainer/web/**/*.js"), ROOT / "trainer/web/static/index.html"]
    files.append(ROOT / "solver/notation/house_rules.py")
    source = "".join(map(read, [*files, *ROOT.glob("trainer/wording/*.py"), *ROOT.glob("trainer/api/**/*.py")]))
    labels = re.findall(r"\*\*(.+?)\*\*", " ".join(read("docs/guide.md").split("\n## Glossary")[0].split()))
    assert len(labels) > 80
    assert [label for label in labels if not re.search(rf'["`>]{re.escape(label)}[:… ]*["`<]', source)] == []


def test_the_guides_hands_are_read():
    blocks = re.findall(r"```\n(.*?)```", read("docs/guide.md"), re.DOTALL)
    hands = [solver.parse(block) for block in blocks if "euchre" not in block]
    assert len(hands) == 3


def test_the_principles_are_all_listed():
    table = read("docs/reference/reasons.md").split("| Topic | Ids |")[1].split("\n\n")[0]
    assert sorted(re.findall(r"`(.*?)`", table)) == sorted(PRINCIPLES)


def test_ci_runs_the_readmes_test_command():
    command = read(".ci/run").splitlines()[-1]
    assert "pytest" in command
    assert command in read("README.md")


@pytest.mark.parametrize("page", ["README.md", "docs/reference/analyze.md"])
def test_the_verdict_on_show_is_what_its_command_prints(page, monkeypatch):
    command, shown = re.search(r"euchre (analyze .*)\n```\n\n```\n([^`]*)```", read(page)).groups()
    monkeypatch.chdir(ROOT)
    printed = CliRunner().invoke(app, shlex.split(command), env={"COLUMNS": "80"}, catch_exceptions=False).stdout
    assert shown.splitlines() == [line.rstrip() for line in printed.splitlines()]
