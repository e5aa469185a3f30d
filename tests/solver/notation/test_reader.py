import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import InputError
from solver.notation.egn.writer import write_egn
from solver.notation.handfile.writer import write_games
from solver.notation.reader import files_in, read, read_file
from solver.notation.text import MAX_BYTES, MAX_HANDS, printable
from tests.records import EXPORT, PLAYED, egn, egn_deal, mangled


def reads_or_explains(data):
    try:
        games = read(data, "record")
    except InputError as error:
        errors = [error]
    else:
        errors = [error for game in games for error in game.errors]
        if any(hand.position for game in games for hand in game.hands):
            assert read(write_games(games))
            assert json.loads(write_egn(games[0]))["fileType"]
    for error in errors:
        assert error.file and error.cause and error.fix
        assert printable(str(error)) == str(error)


@given(st.text() | st.binary())
def test_no_input_crashes_a_reader(data):
    reads_or_explains(data)


@pytest.mark.parametrize(
    "sample", [PLAYED + "---\n" + PLAYED, EXPORT, json.dumps(json.loads(egn()))], ids=["hand", "ptn", "egn"]
)
@settings(max_examples=120)
@given(data=st.data())
def test_no_damage_crashes_a_reader(sample, data):
    reads_or_explains(data.draw(mangled(sample)))


json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 12)
    | st.floats()
    | st.sampled_from(["", "Xx", "R", "Pass", "h", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["0", "name", "calls"]), inner),
    max_leaves=4,
)


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from places(value[key])


@settings(max_examples=120)
@given(st.data(), json_values)
def test_no_value_of_the_wrong_type_crashes_the_egn_reader(data, value):
    deal = egn_deal(discard="Td", isAlone=False, callAnnotations={"0": ["a"]}, cardExchanges=[], aloneDefender=-1)
    deal["initialState"]["playerCards"] = [["Ac"], [], [], []]
    deal["alternativeLines"] = [{"branchIndex": 0, "phases": egn_deal(tricks=["AC"])["phases"]}]
    document = json.loads(
        egn(deal, egn_deal(tricks=[]), title="t", date="", ruleset={"std": True, "winning_score": 10})
    )
    found = list(places(document))
    parent, key = found[data.draw(st.integers(0, len(found) - 1))]
    parent[key] = value
    reads_or_explains(json.dumps(document))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x" * (MAX_BYTES + 1), "5 MB"),
        ("[" * 1_000_000, "nested"),
        ('{"deals":' * 50, "nested"),
        ("\n" * 1_000_000, "lines"),
        ("some words\n" * 100_000, "no hand here"),
        ("seat: 1\n---\n" * (MAX_HANDS + 1), "1,000 hands"),
        ('[Event "x"]\n' * (MAX_HANDS + 1), "1,000 hands"),
        (egn(*[0] * (MAX_HANDS + 1)), "1,000 hands"),
        (PLAYED + "AS " * 1_000_000, "characters long"),
        (PLAYED + "AS\n" * 150_000, "runs on"),
    ],
    ids=range(10),
)
def test_limits(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_names_lose_their_escapes_but_keep_their_markup():
    (game,) = read(egn(players=["\x1b]0;title\x07", "[red]<b>x", "a\nb\u202e", "\ud800"]))
    assert game.players == ("\ufffd]0;title\ufffd", "[red]<b>x", "a b\ufffd", "\ufffd")


def test_the_content_tells_the_format(tmp_path):
    for name, text in {"a.egn": PLAYED, "b.txt": egn(), "deep/c.json": EXPORT, ".hidden": "", "page.html": ""}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert [read_file(path)[0].hands[0].sound.maker_tricks for path in files_in(tmp_path)] == [5, 5, 5]


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt: No such file"):
        read_file(tmp_path / "gone.txt")
