import random

import pytest

import solver
from solver.game.actions import ACTIONS_BY_CODE, Bid, action_code
from solver.game.cards import printed_suit
from solver.game.errors import IllegalError
from solver.game.game import deal, next_deal, score_after
from solver.game.legality import RenegeError
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.rules import Rules
from solver.game.seats import EAST, NORTH, SOUTH, WEST, partner_of
from solver.game.touching import touching_groups

DEAL = """dealer: W
north: JH JD AH KH QH
east: 9C TC JC QC KC
south: 9S TS JS QS KS
west: 9D TD QD KD AD
upcard: 9H
"""


def after(codes, rules=""):
    position = solver.parse(DEAL + (f"rules: {rules}" if rules else ""))
    for code in filter(None, codes.split(", ")):
        position = position.apply(ACTIONS_BY_CODE[code])
    return position


def to_the_end(position):
    while position.phase is not Phase.OVER:
        position = position.apply(position.legal_actions()[0])
    return position


@pytest.mark.parametrize(("stick", "defend_alone"), [(True, False), (False, False), (True, True)])
def test_random_hands_agree_with_open_spiel(stick, defend_alone):
    pyspiel = pytest.importorskip("pyspiel")
    game = pyspiel.load_game("euchre", {"stick_the_dealer": stick, "allow_lone_defender": defend_alone})
    rng, lone_defences = random.Random(0), 0
    passes, first_suit, alone, together = 24, 25, 29, 30

    def ours(card):
        return 6 * (card % 4) + card // 4

    for number in range(400):
        state, deck = game.new_initial_state(), rng.sample(range(24), 21)
        for action in (number % 4, *deck):
            state.apply_action(action)
        holders = state.card_holder()
        hands = tuple(frozenset(ours(card) for card in deck[:20] if holders[card] == seat) for seat in range(4))
        position = Position(number % 4, ours(deck[20]), hands, rules=Rules(stick=stick, defend_alone=defend_alone))
        while position.phase is not Phase.OVER:
            if position.is_answering:
                position = position.apply(rng.choice(position.legal_actions()))
                continue
            # OpenSpiel has the dealer discard first, even one who will sit out, and never the up-card.
            if state.current_phase() == pyspiel.euchre.Phase.DISCARD and not position.is_picked_up:
                state.apply_action(state.legal_actions()[0])
            while state.legal_actions() == [alone, together]:
                is_alone = partner_of(state.current_player()) in position.contract.absent
                state.apply_action(alone if is_alone else together)
            if position.phase is Phase.BID:
                suit = printed_suit(position.upcard)
                moves = {bid: first_suit + (suit if bid.suit is None else bid.suit) for bid in position.legal_actions()}
                moves |= {Bid.PASS: passes} if Bid.PASS in moves else {}
            else:
                kept = position.upcard if position.phase is Phase.DISCARD else None
                moves = {card: 4 * (card % 6) + card // 6 for card in position.legal_actions() if card != kept}
            assert (position.turn, set(moves.values())) == (state.current_player(), set(state.legal_actions()))
            action = Bid.PASS if Bid.PASS in moves and rng.random() < 0.7 else rng.choice(list(moves))
            position = position.apply(action)
            state.apply_action(moves[action])
        assert state.is_terminal()
        assert [position.points(seat) for seat in range(4)] == state.returns()
        lone_defences += Bid.DEFEND_ALONE in position.bids
    assert (lone_defences > 50) == defend_alone


@pytest.mark.parametrize(
    ("bids", "rules", "north_south"),
    [
        ("order", "", 2),
        ("order alone", "", 4),
        ("order alone", "loner-march=5", 5),
        ("pass, order", "", 2),
        ("pass, order alone", "loner-euchred=4", 4),
        (", ".join(["pass"] * 8), "no-stick", 0),
    ],
)
def test_scoring(bids, rules, north_south):
    end = to_the_end(after(bids, rules))
    assert (end.points(NORTH), end.points(EAST)) == (north_south, -north_south)


def test_a_dealer_who_sits_out_does_not_pick_up():
    position = after("pass, order alone")
    assert (position.phase, position.turn, position.tricks[0].seats) == (Phase.PLAY, NORTH, (NORTH, EAST, SOUTH))


def test_the_canadian_rule_binds_only_the_dealers_partner():
    may_order = [Bid.ORDER in after(", ".join(["pass"] * passes), "canadian").legal_actions() for passes in range(4)]
    assert may_order == [True, False, True, True]


def test_the_dealer_may_discard_the_up_card():
    assert after("order, 9H").held(WEST) == after("").hands[WEST]


@pytest.mark.parametrize(("rules", "leader"), [("", EAST), ("loner-lead-left", WEST)])
def test_who_leads_against_a_loner(rules, leader):
    assert after("pass, pass, order alone, 9D", rules).turn == leader


@pytest.mark.parametrize(
    ("actions", "rules", "cause"),
    [
        ("pass, order", "canadian", "must go alone"),
        (", ".join(["pass"] * 8), "", "stick the dealer"),
        ("pass, pass, pass, pass, hearts", "", "turned down"),
        ("clubs", "", "round one"),
        ("order, pass", "", "after trump was named"),
        ("JH", "", "before trump"),
        ("order, AC", "", "does not hold A♣"),
        ("order, 9D, 9C", "", "in East's hand"),
        ("order, 9D, JH, 9C, 9S, 9D", "", "was discarded"),
        ("order, 9D, JD, 9C, 9S, TD", "", "J♦ is the left bower"),
    ],
)
def test_faults_are_named(actions, rules, cause):
    with pytest.raises(IllegalError, match=cause):
        after(actions, rules)


def test_a_renege_is_proved_by_a_later_card():
    position = after("order, 9D, JH, 9C, 9S").view(NORTH)
    for code in ("TD", "JD", "TC", "TS"):
        position = position.apply(ACTIONS_BY_CODE[code])
    with pytest.raises(RenegeError) as caught:
        position.apply(ACTIONS_BY_CODE["9H"])
    error = caught.value
    assert (error.seat, error.trick, action_code(error.played), action_code(error.held)) == (WEST, 1, "TD", "9H")
    assert score_after(position, reneged=WEST) == (4, 0)


def test_a_view_hides_the_other_hands_and_the_discard():
    view = after("order, 9D").view(SOUTH)
    assert [len(hand) for hand in view.hands] == [0, 0, 5, 0]
    assert view.discard == UNKNOWN


@pytest.mark.parametrize("target", [5, 10, 21])
def test_a_game_runs_to_its_target_with_the_deal_moving_left(target):
    rng = random.Random(target)
    hands = [to_the_end(deal(rng, WEST, (0, 0), Rules(target=target)))]
    while following := next_deal(rng, hands[-1]):
        hands.append(to_the_end(following))
    assert max(hands[-1].score) < target <= max(score_after(hands[-1]))
    assert [hand.dealer for hand in hands] == [(WEST + number) % 4 for number in range(len(hands))]


def test_touching_cards():
    def groups(text):
        return [" ".join(map(action_code, group)) for group in touching_groups(solver.parse(text))]

    hand = "seat: 2\nhand: JH JD KS QS TS\nupcard: 9H\nbids: order\n"
    assert groups(hand + "play: 9C") == ["JH JD", "KS QS", "TS"]
    assert groups(hand + "play: JS") == ["KS QS", "TS"]
    assert groups(hand.replace("9H", "JS").replace("order", "p p p p hearts") + "play: AS") == ["KS QS TS"]
    # An up-card that the dealer took is still to be played, and one turned down is not.
    hand = "seat: 1\nhand: KH TH 9S 9C 9D\nupcard: QH\nbids: "
    assert groups(hand + "order")[:2] == ["KH", "TH"]
    assert "KH TH" in groups(hand + "p p p p diamonds")
