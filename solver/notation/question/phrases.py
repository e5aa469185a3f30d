"""The phrases of a one-line question, each with the hand file's keys for it. See docs/reference/asking.md."""

import re
from functools import cache
from typing import NamedTuple

from solver.game.cards import RANK_NAMES
from solver.game.styles import Style

_RANK = rf"(?:10|[9tjqka]|{'|'.join(RANK_NAMES)})"
_SUIT = r"(?:clubs?|diamonds?|hearts?|spades?|[♣♦♥♠])"
_LETTER = r"[cdhs♣♦♥♠]"
NAMED_CARD = rf"(?:(?:10|[9tjqkax?]){_LETTER}|{_LETTER}(?:10|[9tjqka])|{_RANK} ?(?:of )?{_SUIT})"
_SOME_CARD = (
    rf"(?:an? )??(?:{NAMED_CARD}|(?:(?:small|low) )?{_SUIT}|{_RANK} of trumps?|(?:green|next|off) {_RANK}"
    rf"|(?:right|left)(?: bower)?|bower|(?:small|low)(?: card| trump)?|trump|{_RANK}|[rlx?])"
)
_CARD = rf"(?:the |my )?(?P<card>{_SOME_CARD})"
# After a verb, a card that more cards follow may be the start of the hand.
_OBJECT = rf"(?:(?P<the>the )|(?=an? ))?(?P<card>{_SOME_CARD})(?(the)|(?! (?:and )?{NAMED_CARD}))"
ORDINAL = "first|second|third|fourth|1st|2nd|3rd|4th"
_SEAT = "(?:seat|chair|pos(?:ition)?)"
_PLACE = rf"(?:s[1-4]|(?:{ORDINAL})[ -]{_SEAT}|{_SEAT} ?(?:[1-4]|one|two|three|four))"
_COMPASS = "north|east|south|west"
_OTHERS = rf"partner|pard|p|dealer|lho|rho|they|opponents?|opps|{_PLACE}|{_COMPASS}"
WHO = rf"(?:(?:my |the |an )?(?P<who>(?:left|right)(?:[ -]hand)?(?: opponent)?|i|you|we|{_OTHERS}))"
SUBJECT = rf"(?:(?:left|right)(?:[ -]hand)? opponent|i|you|we|{_OTHERS})"  # no word that is also a card
_AT = rf"(?:from|in) (?:the )?(?P<at>{_PLACE}|(?:{ORDINAL})(?![ -]round))"
_CALLER = rf"{WHO}(?: {_AT.replace('<at>', '<sits>')})?(?: has| just| then)?"
_I_AM = (
    r"(?:(?:i'?m|i am|i was|you'?re|you are|as|from) )?(?:(?:sitting|seated|i sit|i sat) )?(?:in |at |on )?(?:the )?"
)
_IS = r"(?: is| was| are| were| got| gets|'s|'m| am)?"
_WHEN = r"(?: in (?:the )?(?P<round>(?:first|second|1st|2nd) round|round (?:[12]|one|two)))?"
_ALONE = rf"(?P<alone>(?: and)?(?: (?:went|goes|go|is going))? alone)?{_WHEN}(?: {_AT})?"
_CALLED = rf"(?P<suit>{_SUIT}|next)"
_CALL = "maker={who} trump={suit} alone={alone} round={round}"
_NUMBERS = r"\d\d?(?: ?[-/:] ?| to )\d\d?"
_POINTS = rf"(?!10-9|9-10)(?P<points>{_NUMBERS})"
_LEAD = "up|ahead|leading|winning|down|behind|trailing|losing|tied"
_WE = r"(?:(?:we'?re|we are|we were|we|i'?m|i am|you'?re|you are|it'?s|(?:the )?(?:score|game)(?: is| was)?|at) )*"
_US, _THEM = r"(?:us|we)(?: have| had)? (?P<us>\d\d?)", r"(?:them|they)(?: have| had)? (?P<them>\d\d?)"
_STYLE = rf"(?:an? )?(?P<style>{'|'.join(Style)})s?(?: players?)?"
_CHOICE = (
    r"(?:pass(?:ed)?|order(?:ed)?(?: it| this| him| her| (?:my )?partner| (?:the )?dealer)?(?: up)?"
    r"|pick(?:ed)?(?: it| this)? up|turn(?:ed)? it down|assist|donate|block|bid"
    r"|(?:(?:go|gone|try)(?: it)? )?alone|(?:a )?loner|(?:take|bring) (?:my )?partner|defend alone|go under|next|not"
    rf"|call(?:ed)?(?: it| this| {_SUIT}| next| green| trump)?(?: alone)?"
    rf"|(?:lead|play|discard|throw) (?:the |my )?(?:{NAMED_CARD}|trump|right|left|(?:an? )?(?:off |green )?ace|{_SUIT})"
    r"|(?:trump|ruff|overtrump)(?: it| in)|throw off)"
)
_CHOICES = rf"{_CHOICE}(?:(?:,? or|,|/) ?(?:{_CHOICE}|{NAMED_CARD}(?= ?!)))*(?: (?:here|this|with(?: this)?))?"
_TOOK = r"(?:only )?took (?:all )?(?P<count>[0-5]|one|two|three|four|five)(?: tricks?)?"
_END = r"(?= ?(?:[,;!]|$))"


class Phrase(NamedTuple):
    """`facts` are `key=value`, in which a value may hold the pattern's groups. A capital key is no key of the file."""

    pattern: re.Pattern[str]
    facts: tuple[str, ...]


# What is asked. Every choice is valued in any case.
_ASKING = (
    (rf"(?P<ask>(?:should|would|do|can|could) (?:i|you|we) (?:have )?{_CHOICES})", "ASK={ask}"),
    (
        r"(?P<ask>(?:what|which)(?: card| ace| suit| one)?(?:'s| is| should| would| do| did| to)?"
        r"(?: i| you| the| my| your)?(?: best| right| correct)? (?:do|lead|play|discard|call|bid|throw|move)"
        r"(?: here| now| with(?: this)?)?|(?:best|my|your) (?:lead|bid|call|play)|(?:opening )?lead(?= ?!)"
        r"|discard(?= ?!)|(?:i'?m |i am )?on lead|thoughts|wwyd|what now)",
        "ASK={ask}",
    ),
    (
        r"(?:was|is) (?:that|this|it|i) (?:right|wrong|ok|correct|a mistake|(?:an? |the )?"
        r"(?:(?:good|bad|right|wrong) )?(?:call|order|pass|loner|play))(?= ?!|$)",
        "",
    ),
)
_CALLS = (
    (
        rf"{_CALLER} (?:order(?:ed|s)|(?<=\bi )order|assist(?:ed|s))(?: it| (?P<me>me)| him| her| us| them"
        rf"| (?:my |his |her |their )?partner| (?:the )?dealer)?(?: up)?(?: (?:in )?{_CALLED}| {_OBJECT})?(?: up)?"
        rf"{_ALONE}",
        f"{_CALL} round=1 upcard={{card}} DEALS={{me}}",
    ),
    (
        rf"(?:{WHO} (?:has |just )?pick(?:ed|s)?|picked)(?: it)? up(?: {_OBJECT})?{_ALONE}",
        "DEALS={who} PICKED=dealer round=1 round={round} upcard={card} alone={alone}",
    ),
    (
        rf"{_CALLER} (?:call(?:ed|s)|(?<=\bi )call|name[ds]|made|makes)"
        rf"(?:(?: it)? {_CALLED}(?: trump)?| trump|(?<!made) it){_ALONE}",
        _CALL,
    ),
    (
        rf"{_CALLER}(?P<alone>{_IS}(?: going| goes| went| go)? alone| (?:called|calls) a loner)"
        rf"(?: (?:in|on) {_CALLED})?{_WHEN}(?: {_AT})?",
        _CALL,
    ),
    (r"(?:against|vs|defending) (?:a|the|their) loner", "alone=yes"),
    (rf"(?:with |if )?{_CALLED} (?:is|are|was|were|as) trumps?", "trump={suit}"),
    (rf"trumps? (?:is|are|was|were) {_CALLED}", "trump={suit}"),
)
_PLAY = (
    (
        rf"{WHO} (?:then )?(?:leads?|led|play(?:ed|s)?|follow(?:ed|s)?(?: with)?|(?:trump|ruff)(?:ed|s)?(?: it| in)?"
        rf" with|(?:threw|throws?) off) {_CARD}",
        "play={who} played {card}",
    ),
    (rf"{_CARD}{_IS} led", "play={card}"),
    (rf"(?:(?:i|(?:the )?dealer) )?(?:discard(?:ed|s)?|threw(?: away)?) {_CARD}", "discard={card}"),
    (r"(?:i )?(?:forg[eo]t|don'?t remember) (?:the|my) discard|discard (?:unknown|forgotten)", "discard=?"),
    (rf"(?:{WHO} )?(?:got |was |were )?(?:euchred|(?<=got )set)", "tricks=euchred"),
    (rf"(?:{WHO} )?(?P<result>made it|marched)", "tricks={result}"),
    (rf"(?:the )?makers {_TOOK}", "tricks={count}"),
    (rf"(?P<who>we|they) {_TOOK}", "TOOK={who} {count}"),
    (rf"(?:the )?(?P<cards>{NAMED_CARD}(?: and {NAMED_CARD})*){_IS} (?:dead|buried)", "dead={cards}"),
)
# But for a bare `up` or `down`, which may belong to the score.
_UPCARD = (
    (rf"{WHO} (?:turn(?:ed|s)?|flip(?:ped|s)?) down {_CARD}", "DEALS={who} upcard={card} round=2"),
    (rf"{WHO} turn(?:ed|s)? (?:{_CARD}|it) down", "DEALS={who} upcard={card} round=2"),
    (rf"{WHO} (?:turn(?:ed|s)?|flip(?:ped|s)?)(?: up| over)? {_CARD}(?: up(?! \d))?", "DEALS={who} upcard={card}"),
    (rf"{WHO} (?:has {_CARD} (?:up(?! \d)|showing|turned up))", "DEALS={who} upcard={card}"),
    (rf"{WHO} (?:is showing|shows) {_CARD}", "DEALS={who} upcard={card}"),
    (rf"{_CARD}{_IS} (?:turned|flipped) down", "upcard={card} round=2"),
    (rf"turned down(?: is| was)? {_CARD}", "upcard={card} round=2"),
    (r"(?:it )?(?:is |was |gets |got )?turned down", "round=2"),
    (rf"(?:the )?(?:up[ -]?card|turn[ -]?(?:card|up)|top card|kitty)(?: is| was| shows)? {_CARD}", "upcard={card}"),
    (
        rf"{_CARD}{_IS} (?:turned(?: up)?|flipped(?: up)?|face up|showing|on top|on the kitty"
        r"|(?:as )?(?:the )?up[ -]?card)",
        "upcard={card}",
    ),
    (rf"turn(?:ed|s)(?: up)? {_CARD}", "upcard={card}"),
)
_SCORE = (
    (
        rf"(?:they|opponents|opps)(?:'?re| are| were)? (?:up|ahead|leading|lead|winning) {_POINTS}",
        "score=down {points}",
    ),
    (rf"(?:they|opponents|opps)(?:'?re| are| were)? (?:down|behind|trailing|losing) {_POINTS}", "score=up {points}"),
    (rf"{_WE}(?P<lead>{_LEAD})(?: at)? (?P<points>{_NUMBERS})", "score={lead} {points}"),
    (rf"{_WE}{_POINTS}(?P<lead> (?:for |to )?(?:us|them)| (?:{_LEAD}){_END})?", "score={points}{lead}"),
    (rf"{_WE}{_US}(?:,| and| to)? {_THEM}", "score={us}-{them}"),
    (rf"{_WE}{_THEM}(?:,| and| to)? {_US}", "score={us}-{them}"),
    (rf"{_WE}(?:tied )?(?:at )?(?P<each>\d\d?)[ -](?:all|each|apiece)", "score={each}-{each}"),
    (rf"{_WE}tied (?:at )?(?P<each>\d\d?)", "score={each}-{each}"),
    (r"first hand(?: of the game)?|start of the game|no score", "score=0-0"),
    (
        rf"(?P<said>{_WE}(?:(?:{_LEAD}) by \w+|in the barn|at the bridge|game point)"
        r"|(?:we|they) (?:(?:need|have|are at) \d\d?(?: points?)?(?= ?(?:[,;!]|$))|are in the barn))",
        "PART_SCORE={said}",
    ),
)
_UP_OR_DOWN = (
    (rf"{_CARD}{_IS} (?P<beside>up)", "upcard={card}"),
    (rf"{_CARD}{_IS} (?P<beside>down)", "upcard={card} round=2"),
    (rf"up(?: is| was)? {_CARD}(?! {NAMED_CARD})", "upcard={card}"),
)
_ALL = "(?:everyone|everybody|all)(?: four| else)?"
_ROUND = (
    (rf"{_ALL} pass(?:ed|es)?(?: in)?(?: the)? (?:first round|round (?:one|1)|once)", "round=2"),
    (rf"(?:(?:it|{_ALL}|both|two|three) )?(?:is |was )?pass(?:ed|es)?(?: a?round)? to (?:me|you)", ""),
    (rf"{_ALL} pass(?:ed|es)?|passed a?round", "PASSED=everyone"),
    (rf"{WHO} pass(?:ed|es)", "PASSED={who}"),
    (r"(?:in )?(?:the )?(?:(?:first|1st)[ -]round|(?:round|rd) ?(?:1|one)|r1)(?: of bidding)?", "round=1"),
    (r"(?:in )?(?:the )?(?:(?:second|2nd)[ -]round|(?:round|rd) ?(?:2|two)|r2)(?: of bidding)?", "round=2"),
    (r"(?:(?:i'?m|i am|i was|i got) )?stuck(?: as)?(?: the)?(?: dealer)?", "seat=4 round=2"),
)
_TABLE = (
    (rf"(?:my |the )?(?P<who>partner|opponents|everyone)(?: is| are| plays?)? {_STYLE}", "table={who} {style}"),
    (rf"{WHO} (?:is|plays) {_STYLE}", "table={who} {style}"),
    (rf"{_STYLE} (?P<who>partner|opponents|dealer|table)", "table={who} {style}"),
    (rf"(?:against|vs) {_STYLE}", "table=opponents {style}"),
    (r"(?P<rule>(?:no |without )?(?:stick|screw|hang)[ -](?:the[ -])?dealer(?: (?:is )?(?:on|off))?)", "rules={rule}"),
)
_SEATS = (
    (rf"(?:my )?(?P<who>partner|lho|rho|(?:left|right)(?:[ -]hand)? opponent){_IS} {_AT}", ""),
    (rf"{_I_AM}(?:r(?P<round>[12])[ /-]?)?s(?P<seat>[1-4])", "seat={seat} round={round}"),
    (rf"{_I_AM}s(?P<seat>[1-4])[/-]?r(?P<round>[12])", "seat={seat} round={round}"),
    (rf"{_I_AM}(?P<seat>{_PLACE})", "seat={seat}"),
    (rf"{_I_AM}(?:(?:to the )?left of (?:the )?dealer|dealer'?s left|eldest(?: hand)?|first to (?:act|bid))", "seat=1"),
    (rf"{_I_AM}dealer'?s partner|(?:my )?partner'?s deal", "seat=2"),
    (rf"{_I_AM}(?:(?:to the )?right of (?:the )?dealer|dealer'?s right)", "seat=3"),
    (r"(?:the )?dealer (?:is |was )?(?:on|to) my (?P<who>left|right)", "DEALS={who}"),
    (rf"{WHO}(?: deals?| dealt|{_IS} dealing| (?:is|was) (?:the )?dealer)", "DEALS={who}"),
    (r"(?:it'?s |on )?my deal", "DEALS=i"),
    (r"(?:it'?s |on )?(?P<who>our|their) deal", "DEALS={who}"),
    (rf"(?:the )?dealer(?::| is| was)? (?P<who>{_COMPASS}|me|(?:my )?partner){_END}", "DEALS={who}"),
    (rf"{_I_AM}dealer(?:'?s? seat)?", "seat=4"),
    (rf"{_I_AM}(?P<seat>{_COMPASS})", "seat={seat}"),
    (rf"(?:(?:i'?m|i am|i was|you'?re|you are|sitting) (?:in )?|in |from )(?P<seat>{ORDINAL})", "seat={seat}"),
)
_LAST = (
    (rf"(?P<ask>{_CHOICE}(?:(?:,? or|/) ?{_CHOICE})+|{_CHOICE}(?=(?: here)? ?!))(?: here)?", "ASK={ask}"),
    (
        r"(?:i|you)(?:'ve| am|'m|'re| was| were)? (?:have|had|hold(?:ing)?|held|got|dealt)"
        r"|(?:my |your )?(?:hand|cards)(?: is| was| are| were)|(?:my |your )?hand|holding|dealt",
        "",
    ),
)


@cache
def phrases() -> list[Phrase]:
    """Earlier ones take their words first."""
    groups = (_ASKING, _CALLS, _PLAY, _UPCARD, _SCORE, _UP_OR_DOWN, _ROUND, _TABLE, _SEATS, _LAST)
    return [
        Phrase(re.compile(rf"(?<![\w+'-])(?:{pattern})(?![\w'+♣♦♥♠-])", re.IGNORECASE), tuple(_facts(facts)))
        for group in groups
        for pattern, facts in group
    ]


def _facts(text: str) -> list[str]:
    return re.split(r" (?=\w+=)", text) if text else []
