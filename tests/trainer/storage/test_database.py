import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from trainer.storage import Progress, ProgressError, schema


def add_quiz(progress, name="a", plan=""):
    with progress.writing() as db:
        db.execute("INSERT INTO quizzes VALUES (?, 0, ?)", (name, plan))


def quizzes():
    with Progress().reading() as db:
        return [row[0] for row in db.execute("SELECT id FROM quizzes ORDER BY id")]


def execute(path, statement):
    with closing(sqlite3.connect(path)) as db:
        db.execute(statement)


def scribble(path):
    data = bytearray(path.read_bytes())
    data[4096:8192] = b"\xff" * 4096  # a table that the next write would not touch
    path.write_bytes(data)


def replace_with_foreign(path):
    path.unlink()
    execute(path, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda path: path.write_text("not a database\n" * 50), "damaged"),
        (lambda path: path.write_text("x"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "damaged"),
        (scribble, "damaged"),
        (replace_with_foreign, "another program"),
        (lambda path: execute(path, f"PRAGMA user_version = {len(schema.MIGRATIONS) + 1}"), "newer version"),
        (lambda path: path.chmod(0o444), "read-only"),
    ],
)
def test_a_file_that_cannot_be_used_is_explained_and_left_alone(harm, message):
    add_quiz(Progress())
    path = Progress().path
    harm(path)
    before = path.read_bytes()
    with pytest.raises(ProgressError, match=message) as caught:
        add_quiz(Progress(), "b")
    assert str(path) in str(caught.value)
    assert path.read_bytes() == before


def test_read_only_progress_can_still_be_read():
    add_quiz(Progress())
    Progress().path.chmod(0o444)
    assert quizzes() == ["a"]


def test_a_home_that_is_a_file_is_explained(euchre_home):
    euchre_home.write_text("")
    with pytest.raises(ProgressError, match="EUCHRE_HOME"):
        Progress().check()


def test_an_older_file_is_migrated_wholly_or_not_at_all(monkeypatch):
    add_quiz(Progress())
    released, step = [*schema.MIGRATIONS], "ALTER TABLE quizzes ADD COLUMN extra DEFAULT 7"
    monkeypatch.setattr("trainer.storage.database.MIGRATIONS", [*released, [step, "not SQL"]])
    with pytest.raises(ProgressError):
        Progress().check()
    monkeypatch.setattr("trainer.storage.database.MIGRATIONS", [*released, [step]])
    with Progress().reading() as db:
        assert tuple(db.execute("SELECT id, extra FROM quizzes").fetchone()) == ("a", 7)
        assert db.execute("PRAGMA user_version").fetchone()[0] == len(released) + 1


KILLED_WRITER = """
from trainer.storage import Progress
with Progress().writing() as db:
    db.execute("PRAGMA cache_size = 1")
    db.execute("DELETE FROM quizzes")
    db.executemany("INSERT INTO quizzes VALUES (?, 0, ?)", [(n, "x" * 9000) for n in range(100)])
    print("half-way", flush=True)
    input()
"""


def test_a_kill_in_the_middle_of_a_write_loses_nothing():
    add_quiz(Progress())
    before = Progress().path.read_bytes()
    with subprocess.Popen(
        [sys.executable, "-c", KILLED_WRITER], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as child:
        assert child.stdout.readline().strip() == b"half-way"
        child.kill()
    assert Progress().path.read_bytes() != before  # the unfinished write had reached the file
    assert quizzes() == ["a"]
    add_quiz(Progress(), "b")
    assert quizzes() == ["a", "b"]
