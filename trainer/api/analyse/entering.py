"""The table of the Analyse screen: a hand as entered so far, and what can be entered next."""

from dataclasses import replace

from solver.game.actions import Action, Bid, Under, action_code
from solver.game.cards import CARDS, HAND_SIZE
from solver.game.position import Phase, Position
from solver.game.seats import SEAT_NAMES, SOUTH
from solver.notation.handfile import writer
from solver.notation.question.readback import is_partly_told, read_back
from solver.notation.record import Game, Hand
from trainer.api.analyse import vague
from trainer.api.analyse.possible import can_make, possible_actions, unseen_cards
from trainer.api.analyse.replaying import is_naming, is_taking, replay, with_result
from trainer.api.analyse.setups import SETUP_FIELDS, WON_BY, action_codes, result_of, setup_of, told_by
from trainer.api.context import Context, Json
from trainer.api.decks import deck_json
from trainer.api.fields import Fields
from trainer.api.positions import legal_json, table_json
from trainer.review.gaps import is_gradable
from trainer.review.report import Move
from trainer.wording.hands import RESULTS, open_trick, told_result


def describe(_context: Context, given: Json) -> Json:
    fields = Fields(given, *SETUP_FIELDS)
    position, fault, endings, unused, conceded = found = replay(fields)
    setup = setup_of(position, SOUTH) | result_of(found.hand)
    if setup.get("suppose"):  # as it was written, since its words depend on when
        setup |= {"suppose": fields.text("suppose"), "since": fields.optional_number("since")}
    unscored = replace(position, told=replace(position.told, tricks=None))
    reply = {
        "setup": setup,
        "dropped": fault and fault.cause,
        "unused": unused and str(unused),
        "possible": [],
        "vague": [],
        "winners": [],
        "results": _results(position),
        "deck": deck_json(position.rules.deck),
        "naming": False,
        "all_pass": _all_pass(position),
        "taking": is_taking(position),
        "question": _question(unscored, setup, bool(endings), fields.optional_number("about")),
        "reading": [] if _is_plain(unscored) else read_back(unscored.rewind(len(position.bids)).cut()),
        "hand_file": writer.write_game(Game((found.hand,))),
    }
    if is_naming(fields, position):
        return reply | _unnamed(position, setup)
    if endings:
        last = action_codes(endings[0])[-1].rpartition(WON_BY)[0]
        return reply | {"setup": setup | {"actions": [*setup["actions"], last]}} | _open_trick(position, endings)
    table = table_json(position, SOUTH)
    if conceded:
        table["situation"] = told_result(found.hand)
    legal, cards, kinds = _on_offer(position)
    table["legal"] = legal_json(position, legal)
    return reply | {"table": table, "possible": [*map(action_code, cards)], "vague": kinds}


def _unnamed(position: Position, setup: Json) -> Json:
    """The joker is turned up. Nothing may show a suit until the player has said which was named."""
    table: Json = table_json(position, SOUTH) | {"joker_suit": None, "marks": {}, "legal": [], "reminders": []}
    table["situation"] = f"The joker is up: {SEAT_NAMES[position.dealer]} names trump unseen."
    return {"naming": True, "table": table, "setup": setup | {"named": None}, "question": None, "reading": []}


def _all_pass(position: Position) -> list[str]:
    """A pass for each who has yet to answer the call, under the rules by which every call is answered."""
    passes = []
    while position.is_answering and position.rules.is_variant:
        position = position.advance(Bid.PASS)
        passes.append(Bid.PASS.value)
    return passes if len(passes) > 1 else []


def _is_plain(position: Position) -> bool:
    return position.is_told_in_full(SOUTH) and not is_partly_told(position)


def _results(position: Position) -> list[Json]:
    """Those that can be told in place of the rest of the play."""
    if position.contract is None or position.phase is Phase.OVER:
        return []
    return [
        {
            "result": word,
            "label": label,
            "is_possible": result_of(with_result(position, word) or Hand(None)) == {"result": word},
        }
        for word, label in RESULTS.items()
    ]


def _on_offer(position: Position) -> tuple[list[Action], list[Action], list[str]]:
    """The bids or own cards to tap on the table, the cards to tap on the deck, and the kinds of card beside it."""
    is_own = position.turn == SOUTH
    if is_taking(position):
        return [], [*sorted(unseen_cards(position))], []
    if position.phase in (Phase.BID, Phase.OVER):
        bids = [bid for bid in position.legal_actions() if not (is_own and bid == Under())]
        return possible_actions(position, bids), [], []
    is_given_unseen = position.unseen_passes(SOUTH)[1]
    if is_own and len(position.hand(SOUTH)) == HAND_SIZE and position.held(SOUTH) <= {*CARDS} and not is_given_unseen:
        held = possible_actions(position, sorted(position.held(SOUTH)))
        in_order = [action for action in position.legal_actions() if action in held]
        return list(dict.fromkeys([*in_order, *held])), [], [vague.FORGOTTEN] * (len(held) > 1)
    cards = possible_actions(position, position.rules.deck)
    kinds = [
        code
        for code, blank in vague.short_blanks(told_by(position), position.rules.deck).items()
        if can_make(position, blank)
    ]
    kinds = [vague.FORGOTTEN] if position.phase is Phase.EXCHANGE else kinds
    return [card for card in cards if is_own and card in position.held(SOUTH)], cards, kinds


def _open_trick(before: Position, endings: tuple[Position, ...]) -> Json:
    """The last card is on the table, and the trick is nobody's yet."""
    table, earlier = table_json(endings[0], SOUTH), table_json(before, SOUTH)
    for seat, was in zip(table["seats"], earlier["seats"], strict=True):
        seat |= {"tricks": was["tricks"], "winning": False}
    for move in table["log"][-1]["moves"]:
        move["won"] = False
    table |= {"phase": earlier["phase"], "sides": earlier["sides"], "turn": None, "legal": [], "trick_is_over": False}
    winners = [{"action": action_codes(end)[-1], "label": SEAT_NAMES[end.winners[-1] or 0]} for end in endings]
    return {"table": table | {"situation": open_trick(before)}, "winners": winners}


def _question(position: Position, setup: Json, is_waiting: bool, about: int | None) -> Json | None:
    """What to analyse: the action asked `about`, or the player's pending decision, or else their last real choice."""
    is_scored, setup = "result" in setup, {name: value for name, value in setup.items() if name != "result"}
    hand = Hand(position)
    is_told = position.hand(SOUTH) or position.told.hands[SOUTH] or position.played[SOUTH]
    is_pending = position.phase is not Phase.OVER and position.turn == SOUTH and not (is_waiting or is_taking(position))
    pending = setup if is_pending and is_told else None
    if pending and (about == len(position.actions) or not (is_scored or about is not None)):
        return pending
    history = position.history()
    for before, action in [*history[about : about + 1], *reversed(history)] if about is not None else reversed(history):
        if before.turn == SOUTH and is_gradable(Move(before, action), hand):
            if _is_plain(position):
                return setup_of(before, SOUTH) | {"played": action_code(action)}
            count = len(before.actions)
            moves = {"actions": setup["actions"][:count], "later": setup["actions"][count:]}
            return setup | moves | {"played": action_code(action)}
    return pending
