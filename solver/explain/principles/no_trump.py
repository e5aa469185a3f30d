"""Calling no trump, and playing with nothing to trump with."""

from solver.explain.bids import holdings, own_tricks, suit_names, worth
from solver.explain.comparison import Argument, Comparison, after, argument, headed, shift
from solver.explain.figures import often, sentence
from solver.explain.principles.principle import Advice, Principle, Topic, prefer
from solver.explain.scene import Scene
from solver.game.actions import Action
from solver.game.cards import NO_TRUMP, SUIT_NAMES, SUITS, strength


class CallNoTrump(Principle):
    id, topic, name = "call-no-trump", Topic.NO_TRUMP, "Call no trump on high cards"
    statement = "With aces and kings but no bowers, call no trump: nobody can trump them, and a jack is only a jack."
    hint = "How many tricks would your high cards take if nothing could be trumped?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.calls(NO_TRUMP), [*scene.calls(*SUITS), *scene.passing])

    def argue(self, case: Comparison) -> Argument | None:
        scene, line, hand = case.scene, case.best.line, case.scene.holding(NO_TRUMP)
        if case.rival.is_pass:
            tricks = line.tricks([scene.seat])
            text = f"You take {worth(case.chance(tricks))} yourself{', with the lead' * _has_lead(case)}."
            return argument((tricks >= 2) & line.made, text, opening=holdings(case)) if hand.tricks >= 1.5 else None
        ruffed = case.rival.line.ruffs(scene.them)
        text = sentence(f"if you {case.rival.deed}, they trump in for a trick {often(case.chance(ruffed))}")
        found = case.first_sound(own_tricks(case), argument(ruffed, text, opening=holdings(case)))
        return found if hand.tricks >= 1.5 else headed("With no good suit, call no trump", found)


def _has_lead(case: Comparison) -> bool:
    return case.scene.place == 1 and not case.scene.position.rules.loner_lead_left


class OpenSuits(Principle):
    id, topic, name = "open-suits", Topic.NO_TRUMP, "No trump needs stoppers"
    statement = "At no trump you cannot trump in, so they win every trick in a suit that your side does not stop."
    hint = "What happens when they lead a suit in which you are weak?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer([*scene.calls(*SUITS), *scene.passing], scene.calls(NO_TRUMP))

    def argue(self, case: Comparison) -> Argument | None:
        scene, hand, line = case.scene, case.scene.holding(NO_TRUMP), case.rival.line
        if not (suits := [suit for suit in SUITS if not hand.is_guarded(suit)]):
            return None
        tricks = line.tricks_in(scene.them, [card for suit in suits for card in hand.deck.suit_cards(suit, NO_TRUMP)])
        if case.chance(tricks) < 0.5:
            return None
        opening = f"{holdings(case)} Nothing in your hand stops {suit_names(suits, 'or')}."
        text = f"At no trump they take {worth(case.chance(tricks))} in {suit_names(suits)}."
        return argument((tricks > 0) & ~line.march, text, opening=opening)


class SuitBeforeNoTrump(Principle):
    id, topic, name = "suit-before-no-trump", Topic.NO_TRUMP, "Name your suit"
    statement = "Jacks and small cards win tricks only as trumps, so with bowers or length name the suit."
    hint = "Count your hand with each suit as trump, and with none."

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.calls(*SUITS), scene.calls(NO_TRUMP))

    def argue(self, case: Comparison) -> Argument | None:
        return own_tricks(case)


class KeepTheEntry(Principle):
    id, topic, name = "keep-the-entry", Topic.NO_TRUMP, "Set up a suit before you cash"
    statement = "At no trump, give up a trick in your long suit first, and keep the ace to win the lead back."
    hint = "How will you get the lead back?"

    def test(self, scene: Scene) -> Advice | None:
        side = scene.hand.side if scene.is_leading and not scene.has_trump else []
        return prefer(
            [card for card in side if scene.hand.length(card) > 1 and not scene.is_boss(card)], scene.bosses(side)
        )

    def argue(self, case: Comparison) -> Argument | None:
        scene, suit = case.scene, case.scene.suit_of(case.best.card)
        if suit == scene.suit_of(case.rival.card):
            return None
        found = case.gains(f"you win a round of {SUIT_NAMES[suit]}", lambda line: line.wins(*scene.hand.suit(suit)))
        return after(f"{case.rival.label} cannot be trumped, and can win you the lead back later.", found)


class RunYourWinners(Principle):
    id, topic, name = "run-your-winners", Topic.NO_TRUMP, "Run your winners"
    statement = "At no trump, take your sure tricks while you have the lead: you may never get it back."
    hint = "If you lose this trick, will you be on lead again?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.is_leading and not scene.has_trump
        return prefer(scene.bosses(scene.cards), scene.cards) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        winners = case.scene.bosses(case.scene.cards)
        more, fewer = (option.line.tricks([case.scene.seat]) for option in (case.best, case.rival))
        text = f"If you {case.best.deed}, you take {case.chance(more):.1f} tricks on average from here"
        run = argument(shift(more > fewer, more < fewer), f"{text}, against {case.chance(fewer):.1f}.")
        found = case.first_sound(case.spent(), run if case.chance(more) >= case.chance(fewer) + 0.15 else None)
        found = after(f"{case.boss[:-1]}, and it cannot be trumped.", found)
        return found if winners[1:] else headed("Take your winner while you have the lead", found)


class Unblock(Principle):
    id, topic, name = "unblock", Topic.NO_TRUMP, "Leave the lead with your partner"
    statement = "At no trump, a partner who loses the lead may never get it back, so do not stand in the way."
    hint = "Who has the tricks still to come, and how will they get the lead?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.table and not scene.has_trump and scene.winner == scene.partner
        return prefer(scene.cards[:1], scene.cards) if fits else None

    def prefers(self, scene: Scene, advice: Advice, first: set[Action], second: set[Action]) -> bool:
        """It may be right to duck, or to get a high card out of the way."""
        return first <= {*scene.ducks}

    def argue(self, case: Comparison) -> Argument | None:
        scene = case.scene
        more, fewer = (option.line.tricks([scene.partner]) for option in (case.best, case.rival))
        if scene.cannot_follow or case.chance(more) < case.chance(fewer) + 0.15:
            return None
        text = f"Your partner takes {case.chance(more):.1f} tricks on average, against {case.chance(fewer):.1f}."
        found = argument(shift(more > fewer, more < fewer), text)
        if case.rival.card in scene.takers:
            return after(f"{case.rival.label} would take the lead from your partner.", found)
        if strength(case.best.card, NO_TRUMP) < strength(case.rival.card, NO_TRUMP):
            return None
        context = f"If you keep {case.best.label}, it may win a later round and take the lead from your partner."
        return headed("Get out of your partner's way", after(context, found))


PRINCIPLES = (
    CallNoTrump(),
    SuitBeforeNoTrump(),
    OpenSuits(),
    KeepTheEntry(),
    RunYourWinners(),
    Unblock(),
)
