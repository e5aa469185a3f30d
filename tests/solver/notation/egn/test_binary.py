"""Packed deals, and both forms of .egnb."""

import json
import random
from contextlib import suppress

import jsonschema
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from solver import InputError, parse
from solver.notation.egn.binary import MAX_BINARY
from solver.notation.egn.writer import write_egn
from solver.notation.reader import read, read_file
from solver.notation.record import Remark
from tests.packing import egnb, message, pack
from tests.records import PLAYED, TRICKS, egn, egn_deal, house_rules, random_game
from tests.solver.notation.egn.strict_egn import STRICT

START = b"\x00\n\x14Euchre Game Notation"


def written(record):
    (game,) = read(record)
    assert not game.errors and not game.notes
    return json.loads(write_egn(game))


def annotated():
    """With notes, and what-ifs that branch in round one and in mid-trick."""
    deal = egn_deal(callAnnotations={"3": ["[!] Zoë’s call", "Agreed"]})
    deal["phases"][1]["playAnnotations"] = {"19": ["At last"]}
    loner = egn_deal(["Pass", "Pass", "Pass", "d"], ["AC 9C TC"], isAlone=True)["phases"]
    ruff = egn_deal(tricks=["KC QH", "AS 9S TS QD"])["phases"][1:]
    return deal | {"alternativeLines": [{"branchIndex": 2, "phases": loner}, {"branchIndex": 6, "phases": ruff}]}


def test_a_larger_deck_in_every_form():
    deal, ruleset = egn_deal(tricks=["7C 8C TC KS"]), {"min_rank": 7, "allow_no_trump": True}
    plain = egn(deal, ruleset=ruleset)
    assert parse(plain).rules.cards == 32
    assert (
        parse(egn(pack(deal, 2, "789TJQKA"), ruleset=ruleset)) == parse(egnb(plain, is_expanded=True)) == parse(plain)
    )


def test_a_deal_packed_by_hand():
    # Version 1, West deals, K♠, one phase: bidding, five passes, clubs (the second of h c d), alone. The end mark.
    # 0001 11 10000 001 0 0000 00 10 1 0 0 1010
    assert parse(egn("HgQFKA")) == parse(egn(egn_deal(["Pass"] * 5 + ["c"], [], isAlone=True)))


@pytest.mark.parametrize("version", [0, 1, 2, 3])
@pytest.mark.parametrize(
    "deal",
    [egn_deal(), egn_deal(["Pass"] * 6 + ["d"]), egn_deal(tricks=[trick[3:] for trick in TRICKS], isAlone=True)],
)
def test_every_version_of_packing(version, deal):
    (game,) = read(egn(pack(deal, version), egn_deal()))
    assert json.loads(write_egn(game)) == json.loads(write_egn(read(egn(deal, egn_deal()))[0]))


@pytest.mark.parametrize("always_flags_discard", [False, True])
@pytest.mark.parametrize("has_discard_first", [False, True])
def test_version_3_keeps_hands_discard_and_lone_defender(always_flags_discard, has_discard_first):
    tricks = ["AC KS", "AS 9S", "JC TH", "QH KD", "9H QC"]
    loner = egn_deal(tricks=tricks, isAlone=True, aloneDefender=0, discard="Td")
    loner["initialState"]["playerCards"] = written(PLAYED)["deals"][0]["initialState"]["playerCards"]
    deals = [loner, egn_deal(["Pass"] * 4 + ["h"], ["AC 9C TC KC"])]
    packed = (pack(deal, 3, "9TJQKA", always_flags_discard, has_discard_first) for deal in deals)
    assert written(egn(*packed)) == written(egn(*deals))


@pytest.mark.parametrize(
    "record", [egn(pack(annotated())), egnb(egn(annotated())), egnb(egn(annotated()), is_expanded=True)]
)
def test_notes_and_what_ifs_are_kept(record):
    assert written(record) == written(egn(annotated()))
    assert len(written(record)["deals"][0]["alternativeLines"]) == 2
    reviewed = json.loads(write_egn(read(record)[0], [[Remark(5, "[?] the lead")]]))
    assert list(reviewed["deals"][0]["phases"][1]["playAnnotations"]) == ["19", "0"]
    jsonschema.validate(reviewed, STRICT)


def test_damaged_what_ifs_do_not_cost_the_deal():
    (game,) = read(egn(pack(annotated())[:-4]))
    assert game.hands[0].position == parse(egn()) and "what-if lines of deal 1" in game.notes[0]


def test_a_damaged_packed_deal_costs_only_itself():
    cut = pack(egn_deal())[:-4]
    (game,) = read(egn(pack(egn_deal()), cut))
    assert game.scores[-1] == (0, 2) and "Deal 2: The packed deal" in str(game.errors[0])
    assert json.loads(write_egn(game))["deals"][1] == cut


@settings(max_examples=25)
@given(st.integers(0, 999), house_rules)
def test_any_game_reads_the_same_in_binary(seed, rules):
    game = random_game(seed, rules, most=3)
    assume(not game.hands[-1].position.is_redealt)
    assert written(egnb(write_egn(game), is_expanded=True)) == written(write_egn(game))


def test_the_oldest_files_have_no_first_byte():
    text = egn(players=[{"name": "Zoë"}, "Al"], finalScore=[0, 2])
    assert written(egnb(text)[1:]) == written(egnb(text)) == written(text)


def test_what_the_library_skips_is_said():
    (game,) = read(egnb(egn()) + message({9: "a newer field"}))
    assert game.scores[-1] == (0, 2) and "parts that are not known" in game.notes[0]


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (egn(pack(egn_deal(), 2, "6789TJQKA")), "a 36-card deck"),
        (egn("not Base64!"), "packed deal 'not Base64!' is damaged"),
        (egn(""), "packed deal '' is damaged"),
        (egn(*["EAP-AAHg" + "A" * 400] * 999), "too many parts"),
        (egnb(egn())[:-3], "damaged or cut short. Get the file again"),
        (START, "no deals. It may be cut short"),
        (b"\x07" + egnb(egn())[1:], "newer kind"),
        (b"\x01\n\x15Euchre Match Notation", r"match in binary.*\.emn"),
        (START + message({4: {2: 7}}), "Deal 1 of this binary EGN is damaged"),
        (START + b"\x22" + b"\xff" * 9 + b"\x7f", "damaged"),
        (START + b"\xff" * 150_000, "damaged"),
        (START + b"\x0b" * 150_000, "damaged"),
        (START + b"\x22\x00" * 2000, "more than 1,000 hands"),
        (START + bytes(MAX_BINARY), "larger than 200 kB"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_refusals_name_the_cause(record, cause):
    with pytest.raises(InputError, match=cause):
        read(record)


@pytest.mark.parametrize("is_expanded", [False, True])
def test_damage_never_gives_a_traceback_and_a_cut_never_passes_for_the_game(is_expanded):
    whole, rng = egnb(egn(annotated()), is_expanded), random.Random(0)
    for end in range(len(whole)):
        with pytest.raises(InputError):
            read(whole[:end])
    for _ in range(300):
        at = rng.randrange(len(whole))
        with suppress(InputError):
            write_egn(read(whole[:at] + rng.randbytes(rng.randrange(3)) + whole[at + rng.randrange(3) :])[0])


@pytest.mark.parametrize("name", ["comeback-packed.egn", "comeback.egnb", "comeback.expanded.egnb"])
def test_the_reference_files(shared, name):
    ((game,), (plain,)) = map(read_file, (shared / "egn-binary" / name, shared / "egn" / "comeback.egn"))
    assert write_egn(game) == write_egn(plain) and not game.notes
    assert game.scores[-1] == (11, 9)
