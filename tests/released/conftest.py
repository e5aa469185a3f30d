import json
import os
import shutil

import pytest

from tests.released import tour
from trainer.web import headless


@pytest.fixture
def expected():
    return json.loads((tour.DATA / "expected.json").read_text())


@pytest.fixture
def home(euchre_home):
    """The player's data folder, as the released version left it."""
    return shutil.copytree(tour.DATA / "home", euchre_home)


@pytest.fixture
def server(home):
    with tour.serving() as served:
        yield served


@pytest.fixture
def page():
    chromium = headless.find_chromium()
    if chromium is None:
        (pytest.fail if os.environ.get("EUCHRE_REQUIRE_BROWSER") == "1" else pytest.skip)("Chromium was not found")
    with headless.launch(chromium) as browser:
        page = browser.new_page()
        page.set_default_timeout(120_000)
        yield page
