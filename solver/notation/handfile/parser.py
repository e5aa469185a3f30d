"""The hand file: one `key: value` a line, and `---` between the hands of a game. `writer` writes it."""

from collections.abc import Mapping
from dataclasses import replace

from solver.game.actions import Bid
from solver.game.cards import NO_TRUMP, SUIT_NAMES, Suit, card_label, next_suit
from solver.game.errors import IllegalError, InputError, UnreadableError
from solver.game.partial.deals import fits
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.seats import SEAT_NAMES, SEATS
from solver.notation.clashes import clash
from solver.notation.forgotten import Play, replay_told
from solver.notation.games import Listed, carry_scores, split_games
from solver.notation.handfile import hand_bids, hand_cards, hand_play
from solver.notation.handfile.after_call import read_after_call
from solver.notation.handfile.blocks import Block
from solver.notation.handfile.carried import Carried
from solver.notation.handfile.keys import COMPASS_KEYS, KEYS, Entry
from solver.notation.handfile.lines import not_a_hand, split_blocks
from solver.notation.record import Game, Hand
from solver.notation.replay import answer_call, check_deck
from solver.notation.slips import Patience, explain
from solver.notation.text import decode
from solver.notation.words.rules import parse_rules
from solver.notation.words.seats import Seating
from solver.notation.words.suppositions import parse_suppositions
from solver.notation.words.table import with_tables


def parse(text: str | bytes) -> Position:
    """The position in a hand file; in a game, that of the last hand. Raises InputError at the first fault."""
    return [hand.checked() for game in read_games(decode(text)) for hand in game.hands][-1]


def read_games(text: str) -> list[Game]:
    """Every hand, broken ones included."""
    return read_blocks(split_blocks(text), {})


def read_blocks(blocks: list[Block], flags: Mapping[str, str]) -> list[Game]:
    """`flags` are keys that replace those of the first hand, or add rules."""
    first, flags = blocks[0], dict(flags)
    with Entry("rules", [(flags.pop("rules", ""), None)]).blamed() as added_rules:
        parse_rules(added_rules)
    viewer = {key: flags.pop(key, "") for key in ("player", "viewer")}
    if "seat" in flags and first.entries and "hand" not in (*first.entries, *flags):
        viewer["seat"] = flags.pop("seat")  # it only picks a player, and must not turn the file's score round
    is_from_flags = not first.entries
    first.entries |= {KEYS[flag]: Entry(flag, [(value, None)]) for flag, value in flags.items()}
    if not (first.entries or first.error or first.is_told):
        raise not_a_hand().at(line=1)
    hands, settings, patience = [], [], Patience()
    carried = Carried(added_rules, is_from_flags)
    for block in blocks:
        if block.prose and not block.error:
            from solver.notation.handfile.prose import read_prose  # most files need not wait for the vocabulary

            known = carried.read(block)
            read_prose(block, None if known.dealer is None else Seating(known.dealer, known.seat), known.rules)
        carried = carried.read(block)
        hand = _read_hand(block, carried, patience)
        if hand.error and carried.dealer is None:
            carried.faults.setdefault("dealer", hand.error)
        if isinstance(hand.error, IllegalError) and len(blocks) > 1 and patience.allows(20):
            carried = _doubt_dealer(block, carried, hand.error, patience)
        hands.append(hand if block is blocks[-1] else hand.concede())
        carried.is_redealt = hand.position is not None and hand.position.is_redealt
        settings.append(carried)
    stated = [setting.score for setting in settings]
    hands = explain(hands, stated, None, patience)
    if len(hands) > 1:
        hands = list(carry_scores(hands, stated, [setting.rules for setting in settings]))
    listed = [
        Listed(hand, setting.players, block.title, (*block.notes, *setting.notes))
        for hand, setting, block in zip(hands, settings, blocks, strict=True)
    ]
    tables = (setting.table for setting in settings)
    return [with_tables(game, tables, {} if carried.seat is not None else viewer) for game in split_games(listed)]


def read_hand(keys: Mapping[str, str], rules: Rules, patience: Patience) -> Hand:
    """One hand from its keys, for another format that carries them."""
    block = Block({key: Entry(key, [(value, None)]) for key, value in keys.items()})
    return _read_hand(block, Carried(rules=rules).read(block), patience)


def _doubt_dealer(block: Block, carried: Carried, error: InputError, patience: Patience) -> Carried:
    """A hand left out, or a wrong dealer, would spoil every later hand too. The cards can show who really dealt."""
    others = [replace(carried, dealer=seat) for seat in SEATS if seat != carried.dealer]
    hands = [(other, _read_hand(block, other, patience)) for other in others]
    fitting = [other for other, hand in hands if hand.is_finished and not hand.renege]
    if len(fitting) != 1 or fitting[0].dealer is None:
        return carried
    error.fix = f"The play fits if {SEAT_NAMES[fitting[0].dealer]} dealt: check the dealer, or look for a missing hand."
    return fitting[0]


def _missing(key: str, example: str, carried: Carried) -> UnreadableError:
    fix = f'Add --{key} "{example}".' if carried.is_from_flags else f"Add a line such as '{key}: {example}'."
    return UnreadableError(f"'{key}' is missing.", fix)


def _read_hand(block: Block, carried: Carried, patience: Patience) -> Hand:
    if error := block.error or carried.error:
        return Hand(None, error, line=block.line)
    try:
        seating = _read_seating(block, carried)
        position, trump, notes = _read_start(block, carried, seating)
        hand = _read_play(block, position, seating, trump, patience)
    except InputError as error:
        return Hand(None, error if error.file else error.at(line=block.line), line=block.line)
    return replace(hand, line=block.line, notes=(*notes, *hand_bids.swap_notes(position)))


def _read_seating(block: Block, carried: Carried) -> Seating:
    own, is_listed = block.get("hand"), any(map(block.get, COMPASS_KEYS))
    if carried.seat is None and (own or (carried.dealer is None and not is_listed)):
        raise _missing("seat", "1", carried)
    if carried.dealer is None:
        raise _missing("dealer", "E", carried)
    is_told = own or is_listed or any(map(block.get, ("play", "won", "tricks", "passed")))
    if not (is_told or (block.get("bids") and (carried.seat is None or not block.get("upcard"))) or block.get("maker")):
        raise _missing("hand", "JS JC 9S AH 10D", carried)
    return Seating(carried.dealer, carried.seat, carried.players)


def _read_start(block: Block, carried: Carried, seating: Seating) -> tuple[Position, Suit, list[str]]:
    """The hand up to the opening lead, the suit that its cards are told by, and notes on what was assumed."""
    if not (turned := hand_bids.read_upcard(block, carried.rules.deck)):
        raise _missing("upcard", "QD", carried)
    deal = Position(
        seating.dealer, turned.card, (frozenset(),) * 4, score=carried.score, rules=carried.rules, seat=seating.seat
    )
    deal = replace(deal, told=replace(deal.told, upcard=turned.blank)) if turned.blank else deal
    if entry := block.get("upcard"):
        with entry.blamed():
            check_deck([deal.upcard], deal.rules)
    if deal.must_take_joker:
        deal, bids = hand_bids.name_joker(block, deal)
    else:
        bids = hand_bids.list_bids(block, seating, deal.turned)
    bids, assumed = (bids, []) if hand_bids.is_said_alone(block) is False else hand_bids.as_ruled(deal, bids)
    named, outline = hand_bids.named_trump(block, deal.turned), replace(deal, bids=bids)
    trump = next(suit for suit in (outline.trump, named, deal.turned) if suit is not None)
    hands = hand_cards.list_hands(block, deal, trump)
    notes = [*turned.notes, *assumed, *hand_cards.hand_notes(hands, deal)]
    if not (block.get("bids") or block.get("maker")):
        if any(hand.has_upcard for hand in hands) and outline.round == 1:
            bids = (
                *[Bid.PASS] * (0 if deal.must_take_joker else 3),
                Bid.from_call(None, bool(hand_bids.is_said_alone(block))),
            )
            notes.append(f"The dealer holds {card_label(deal.upcard)}, and so is taken to have picked it up.")
        elif not deal.must_take_joker:
            notes += _without_maker(block, carried, trump, hands)
    deal = hand_cards.add_hands(deal, hands, answer_call(replace(deal, bids=bids)).is_picked_up)
    position, assumed = read_after_call(block, hand_bids.apply_bids(block, deal, bids, seating))
    return position, trump, notes + assumed


def _without_maker(block: Block, carried: Carried, trump: Suit, hands: list[hand_cards.Listed]) -> list[str]:
    """By itself, `trump` can only say which suit a hand's kinds of card are told by."""
    is_class = trump != NO_TRUMP and any(hand.is_class for hand in hands)
    needing = ["alone"] * bool(hand_bids.is_said_alone(block)) + ["tricks", "won"] + ["trump"] * (not is_class)
    if entry := next(filter(None, map(block.given, needing)), block.given("play") and block.get("trump")):
        with entry.blamed():
            raise _missing("maker", "partner", carried)
    told = f"the hand is told as if {SUIT_NAMES[trump]} were trump"
    if block.get("trump"):
        return [f"No maker is named, so the bidding is still open, and {told}."]
    is_by_turned = hand_bids.is_second_round(block) and any(hand.is_class and hand.trump == trump for hand in hands)
    how = f"To tell it by another suit, add 'trump: {SUIT_NAMES[next_suit(trump)]}'."
    return [f"No suit has been called, so {told}. {how}"] * is_by_turned


def _read_play(block: Block, position: Position, seating: Seating, trump: Suit, patience: Patience) -> Hand:
    lines = {key: entry.line for key, entry in block.entries.items()}
    if seating.seat is not None and "hand" in lines:
        lines[COMPASS_KEYS[seating.seat]] = lines["hand"]
    play = Play([], lines=lines)
    if entry := block.given("dead"):
        with entry.blamed() as text:
            position = replace(
                position, told=replace(position.told, dead=hand_cards.parse_dead(text, trump, position.rules.deck))
            )
    if entry := block.given("won"):
        with entry.blamed() as text:
            play.won = hand_play.parse_won(text, seating)
    if entry := block.given("play"):
        with entry.blamed():
            play.cards = list(hand_play.read_play(entry, position, seating))
            hand = replay_told(position, play, patience)
    else:
        hand = replay_told(position, play, patience)
    if (entry := block.given("suppose")) and hand.position:
        with entry.blamed() as text:
            supposed = parse_suppositions(text, seating, trump, hand.position.played, position.rules.deck)
            position = replace(hand.position, told=replace(hand.position.told, suppose=supposed))
            if not (hand.renege or fits(position)):
                raise clash(position, lines)
        hand = replace(hand, position=position)
    return hand_play.with_result(block, hand, list(play.won))
