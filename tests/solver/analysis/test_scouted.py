"""A scouted seat is read, and played out, by its own leanings."""

import pytest

from solver import parse
from solver.game.actions import Bid

AFTER_AN_ORDER = "seat: 1\nhand: 9H 9S AC TC QD\nup: TH\nbids: p p order\ntable: "
BEFORE_THE_BIDS = "seat: 1\nhand: 9H 9S AC TC QD\nup: TH\ntable: "


def best_points(engine, text):
    return engine.analyze(parse(text), 1024, reasons=False).best.points


def test_with_no_leanings_the_seat_is_the_common_player(engine):
    like, plain = (best_points(engine, AFTER_AN_ORDER + table) for table in ("everyone like Ann (calls 0)", "expert"))
    assert like == plain


@pytest.mark.parametrize("hand", ["QD", "x"])
def test_a_shy_partners_call_shows_more_than_an_eager_ones(engine, hand):
    text = AFTER_AN_ORDER.replace("QD", hand) + "partner like Ann (calls {})"
    assert best_points(engine, text.format(-0.7)) > best_points(engine, text.format(1)) + 0.3


def test_the_auction_is_finished_by_the_seats_leanings(engine):
    def share_of_our_calls(table):
        return sum(engine.analyze(parse(BEFORE_THE_BIDS + table), 512, reasons=False).choice(Bid.PASS).ours)

    assert share_of_our_calls("partner like Ann (calls +2)") > share_of_our_calls("left like Ann (calls +2)") + 0.3


def test_a_verdict_is_explained_at_such_a_table(engine):
    position = parse(BEFORE_THE_BIDS + "everyone like Ann (calls +0.3 cards -1)")
    decision = engine.analyze(position, 256)
    assert engine.explain(position, decision).sentences
