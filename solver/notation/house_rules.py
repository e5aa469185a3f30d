"""Each house rule's one home: its name, spellings and meaning, and what the record formats call it.

A new rule is an entry here, a field of `Rules`, and its effect on the plain rules and the kernels.
"""

from typing import NamedTuple

from solver.game.cards import DECK_SIZES
from solver.game.rules import BRITISH, STANDARD, TARGETS, Rules

MAX_TARGET = 99  # match equity takes time by the square of it


class HouseRule(NamedTuple):
    name: str
    field: str  # of `Rules`
    label: str  # beside a tick box or a number
    meaning: str  # of `usage`, in one line
    spellings: str = ""  # a pattern of other names, in which a space also stands for a hyphen or for nothing
    numbers: range | None = None  # None for a rule that is on or off
    egn: str = ""  # the key in an EGN ruleset, where that holds the field's value as it is
    trickster: str = ""  # the same in Trickster's options
    usual: range | None = None  # the `numbers` that a page lists, if not all

    def value(self, rules: Rules = STANDARD) -> int:
        return int(getattr(rules, self.field))

    @property
    def usage(self) -> str:
        """How to depart from the standard rules: `farmer`, `no-stick`, `to=N`."""
        return f"{self.name}=N" if self.numbers else self.written(not self.value())

    def written(self, value: int) -> str:
        return f"{self.name}={value}" if self.numbers else self.name if value else f"no-{self.name}"


HOUSE_RULES = (
    HouseRule(
        "stick", "stick", "No stick the dealer",
        "The dealer may pass in round two, and the hand is thrown in.",
        "(stick|screw|hang) (the )?dealer|std",
        egn="std", trickster="stickTheDealer",
    ),
    HouseRule(
        "canadian", "canadian", "Canadian loner",
        "The dealer's partner who orders must go alone.",
        "canadian loners?",
        egn="canadian",
    ),
    HouseRule(
        "loner-lead-left", "loner_lead_left", "Left of the loner leads",
        "The player to the left of a loner leads the first trick.",
        "loner leads left|left of (the )?loner leads",
    ),
    HouseRule(
        "natural", "natural", "Natural trump to call",
        "To make trump you need a card printed in that suit: the left bower and the up-card do not count.",
        "natural trumps?",
    ),
    HouseRule(
        "natural-pickup", "natural_pickup", "Natural trump to pick up",
        "The dealer needs a card printed in the up-card's suit to pick it up.",
        "natural (trump )?(to )?pick up",
    ),
    HouseRule(
        "alone-takes-five", "alone_takes_five", "Alone must take five",
        "A loner who takes fewer than five tricks is euchred.",
        "(alone|loners?) (must )?takes? (all )?(five|5)",
        trickster="aloneTake5",
    ),
    HouseRule(
        "defend-alone", "defend_alone", "Defend alone",
        "A defender may play alone against a loner, and a euchre then scores 4.",
        "defend(s|ing|er)? alone|a?lone defen(ders?|[cs]e)",
        egn="defend_alone", trickster="defendAlone",
    ),
    HouseRule(
        "go-under", "go_under", "Going under",
        "Before a first bid, one player may swap three nines and tens for the face-down cards.",
        "going under",
        egn="go_under", trickster="goUnder",
    ),
    HouseRule(
        "farmer", "farmer", "Farmer's hand",
        "Before a first bid, a hand of nines and tens, with one ace at most, may call a redeal.",
        "farmer'?s?( hands?)?|ace no face",
        egn="farmers",
    ),
    HouseRule(
        "no-ace-no-face", "no_ace_no_face", "No ace, no face",
        "Before a first bid, a hand with nothing above a ten may call a redeal.",
        "no aces?,? no faces?",
    ),
    HouseRule(
        "partners-best", "partners_best", "Partner's best",
        "A loner's partner passes a card, and the loner then discards.",
        "partner'?s?'? best",
        egn="partners_best",
    ),
    HouseRule(
        "call-for-best", "call_for_best", "Call for best",
        "A loner passes a card first, and the partner then passes one back.",
        "call(ing)? for (the |partner'?s? )?best",
        trickster="callForBest",
    ),
    HouseRule(
        "notrump", "notrump", "No trump may be called",
        "No trump may be called in round two: there are no bowers, and aces are high.",
        "no trumps?|nt",
        egn="allow_no_trump", trickster="allowNotrump",
    ),
    HouseRule(
        "joker", "joker", "Joker",
        "A joker is the top trump. If it is turned up, the dealer names trump unseen and takes it.",
        "(a |the )?(jokers?|benny|best bower)",
        egn="joker",
    ),
    HouseRule(
        "joker-spades", "joker_spades", "Joker, as spades if turned up",
        "A joker is the top trump. If it is turned up, it stands for spades.",
        "(a |the )?(joker|benny) (is |as |means )?spades",
        trickster="withJoker",
    ),
    HouseRule(
        "partner-alone", "partner_alone", "Partner may take over alone",
        "After a call, the maker's partner may take the hand over alone.",
    ),
    HouseRule(
        "defend-alone-any", "defend_alone_any", "Defend alone against anyone",
        "A defender may play alone against a partnership too, and a euchre then scores 4.",
    ),
    HouseRule(
        "points", "points", "Total points",
        "There is no target: each hand is played for its points.",
        "total points",
    ),
    HouseRule(
        "point-race", "point_race", "Point race",
        "The game ends at the target, but each side plays for its own final total.",
        "points race",
    ),
    HouseRule(
        "to", "target", "Game to",
        "The score that ends the game.",
        "(game|play|playing) to|target", range(1, MAX_TARGET + 1), usual=TARGETS,
    ),
    HouseRule(
        "cards", "cards", "Cards in the deck",
        "28 adds the eights, and 32 the sevens too. A joker is not counted.",
        "deck( size)?", DECK_SIZES,
    ),
    HouseRule(
        "renege", "renege", "Points for a renege",
        "What the other side scores for a renege.",
        "", range(11),
    ),
    HouseRule(
        "loner-march", "loner_march", "Points for a loner's march",
        "What a loner scores for all five tricks.",
        "", range(1, 11), egn="loner_march_score",
    ),
    HouseRule(
        "loner-euchred", "loner_euchred", "Points for euchring a loner",
        "What the defenders score for euchring a loner.",
        "", range(1, 11), egn="loner_euchred_score",
    ),
)  # fmt: skip


class Preset(NamedTuple):
    """One name for several house rules. Any that is named beside it has the last word."""

    name: str
    label: str
    spellings: str
    rules: Rules

    @property
    def changed(self) -> list[HouseRule]:
        return [rule for rule in HOUSE_RULES if rule.value(self.rules) != rule.value()]

    @property
    def meaning(self) -> str:
        return f"{self.label}: {', '.join(rule.written(rule.value(self.rules)) for rule in self.changed)}."


PRESETS = (
    Preset(
        "british",
        "British league game",
        "(british|cornish|cornwall|devon|guernsey|channel islands?)( league)?( game| euchre)?",
        BRITISH,
    ),
)
