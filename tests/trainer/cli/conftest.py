import pytest


@pytest.fixture
def save(tmp_path):
    def write(text, name="hand.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write
