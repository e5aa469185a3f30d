"""The stylesheets as they are sent, which Safari 16.4 can read. `.ci/old_safari.test.js` looks for all else."""

import re
from pathlib import Path

import pytest

from trainer.web import assets as module
from trainer.web.assets import assets

WRITTEN = {name: (Path(module.__file__).with_name("static") / name).read_text() for name in assets() if ".css" in name}


def test_nothing_is_left_that_it_would_drop():
    sent = "".join(assets()[name].text for name in WRITTEN)
    assert "light-dark(" not in sent
    assert sent.count("-webkit-user-select") == sent.count(" user-select") > 0
    assert len(re.findall(r'(content: [^;]+); \1 / "";', sent)) == len(re.findall(r"content:[^;]+ / ", sent)) > 0


@pytest.mark.parametrize("system", ["light", "dark"])
def test_the_colours_are_those_that_were_written(browser, system):
    colours = """() => [null, "light", "dark"].map((theme) => {
        if (theme) document.documentElement.dataset.theme = theme;
        return [...document.querySelectorAll("p, header")].map((each) => getComputedStyle(each).background);
    })"""
    names = re.findall(r"(--[\w-]+): light-dark", WRITTEN["css/base.css"])
    body = '<header class="masthead"></header>' + "".join(f'<p style="background: var({name})">' for name in names)
    found = []
    for style in (WRITTEN["css/base.css"], assets()["css/base.css"].text):
        with browser.new_context(color_scheme=system) as context:
            (page := context.new_page()).set_content(f"<style>{style}</style>{body}")
            found.append(page.evaluate(colours))
    written, sent = found
    assert sent == written
    assert written[1] != written[2]
