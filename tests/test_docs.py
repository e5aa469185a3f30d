import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from solver.explain.principles import PRINCIPLES
from trainer.cli.app import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_python_example_runs():
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL)
    assert example.count("assert") == 3
    exec(example, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_principles_are_all_listed():
    table = (ROOT / "docs/reasons.md").read_text(encoding="utf-8").split("| Topic | Ids |")[1].split("\n\n")[0]
    assert sorted(re.findall(r"`(.*?)`", table)) == sorted(PRINCIPLES)


def test_ci_runs_the_readmes_test_command():
    command = (ROOT / ".ci/run").read_text().splitlines()[-1]
    assert "pytest" in command
    assert command in (ROOT / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["README.md", "docs/analyze.md", "docs/reasons.md"])
def test_the_verdict_on_show_is_what_its_command_prints(page, monkeypatch):
    text = (ROOT / page).read_text(encoding="utf-8")
    command, shown = re.search(r"euchre (analyze .*)\n```\n\n```\n([^`]*)```", text).groups()
    monkeypatch.chdir(ROOT)
    printed = CliRunner().invoke(app, shlex.split(command), env={"COLUMNS": "80"}, catch_exceptions=False).stdout
    assert shown.splitlines() == [line.rstrip() for line in printed.splitlines()]
