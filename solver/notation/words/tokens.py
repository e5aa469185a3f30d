"""The one tokenizer: text to words and phrases, each with its place and its senses from vocabulary.txt."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from typing import Literal, NamedTuple

from solver.game.cards import RANK_LETTERS
from solver.notation.house_rules import HOUSE_RULES
from solver.notation.variants import VARIANTS, loosely
from solver.notation.words.cards import spell_out

Senses = Mapping[str, str]
Section = Literal["cards", "story", "bids", "score"]  # of vocabulary.txt
_MADE_OF = {"story": ["cards", "story"], "cards": ["cards", "low"]}
ENDS = {"stop", "ask", "newline"}  # the classes that end a sentence

# The others are named in the words of the play: 'the joker', 'no trump', 'partner alone'.
_IN_PLAY = ("joker", "joker-spades", "notrump", "partner-alone", "partners-best", "call-for-best")
_NAMED = [rule for rule in HOUSE_RULES if not rule.numbers and rule.name not in _IN_PLAY]
_RULES = "|".join([*(rule.spellings for rule in _NAMED if rule.spellings), r"(to|renege|loner \w+) ?= ?\d+"])
_RULES += "".join(f"|{rule.name}" for rule in _NAMED if "-" in rule.name)
_RULES += r"|joker\Sspades|partner\Salone|cards ?= ?\d+"
_RULES = f"defend alone any|{_RULES}"
_OTHERS = "|".join(variant.spellings for variant in VARIANTS)
_WORD = "|".join([
    r"~~[^~\n]{1,200}~~|&#?\w+;|^[^\w\n]{0,9}(?:[1-8]\\?[.)]|[a-d]\))(?=\s)",  # struck out, an entity, a list's number
    r"\(?card_\w+-\w\)?|(?:(?<=[♣♦♥♠CDHS] )|(?<=[♣♦♥♠CDHS]))\([LR]\)",  # a forum's card, the terminal's mark on a bower
    r"https?://\S+|\b[ru]/\w\w+|\b\d\d?:[0-5]\d\b(?<!:10)|\b\d+(?:\.\d+|%|(?P<gap>[/:-])\d+(?P=gap)\d+)",  # no scores
    r"\b\w{1,9}n't|(?<=\w)'(?:s|m|re|ve|d|ll)\b|(?<![\w♣♦♥♠])\?[cdhs♣♦♥♠](?!\w)|\b[CDHS]\?",
    r"(?:[^\W_]|[♣♦♥♠\u0300-\u036f])+(?:-(?:[^\W_]|[♣♦♥♠])+){0,12}|\n\s*\n|\n|\.+|\S",
])  # fmt: skip
# Bids and scores have no card, time or address in them to be kept whole. In `5all` the number stands apart.
_VALUE_WORD = {"bids": re.compile(r"""[^\s♣♦♥♠,;/|_.!()\[\]"'-]+|\S"""), "score": re.compile(r"[^\W\d]+|\d+|\S")}
_RANKS = RANK_LETTERS.lower()
_LOW = {"7": "<7>", "seven": "<7>", "8": "<8>", "eight": "<8>"}
_SHAPE = re.compile(f"(?:[{_RANKS}]+[cdhs])+|(?:[cdhs][{_RANKS}]+)+|[cdhs]?[rl]{{0,2}}[{_RANKS}x]*[cdhs]?")
_ONE_CARD = re.compile(f"[2-6{_RANKS}x?][cdhs]|[cdhs][{_RANKS}?]")
_SIGNS = {",": "<comma>", "(": "<open>", "[": "<open>", ")": "<close>", "]": "<close>", "\n": "<newline>", "your": "my"}
_TENSES = {"past": r"\w{3,}ed", "ing": r"\w{2,}ing", "third": r"\w{2,}[^su]s"}
_VERBS = {"order", "call", "pass", "lead", "play", "deal", "turn", "pick", "takeover", "alone", "ruff", "follow"}
_BY_BOWERS = {"rank", "card", "cards", "bower", "plus", "suit", "guarded", "shape", "have", "with", "lead", "play"}
_BY_JOKER = {"upcard", "up", "turn", "showing", "rank", "bower"}
_BY_JOKER |= {"lead", "play", "follow", "ruff", "sluff", "cover", "toss", "discard", "object"}
_BETWEEN_CARDS = {"comma", "and", "dash", "newline", "colon"}
_LETTERS = str.maketrans("♣♦♥♠", "cdhs", "-")


class Token(NamedTuple):
    start: int
    end: int
    written: str  # without typography
    senses: Senses  # by class


def _forms(word: str) -> list[str]:
    stem = word.rstrip("*")
    forms = [stem, f"{stem}s", f"{stem.removesuffix('e')}ed", f"{stem.removesuffix('e')}ing"]
    return ["", "the", "my", "our", "his", "her"] if word == "~" else forms if stem != word else [word]


@cache
def vocabulary(section: Section = "story") -> dict[str, dict[str, str]]:
    """The senses of each phrase. The start of a longer phrase is there too, with none. A story has cards in it."""
    text = Path(__file__).with_name("vocabulary.txt").read_text("utf-8")
    sections = dict(re.findall(r"(?m)^\[(\w+)\]\n((?:(?!\[).*\n)*)", text))
    lines = "".join(sections[name] for name in _MADE_OF.get(section, [section])).splitlines()
    known: dict[str, dict[str, str]] = {}
    for line in (line for line in lines if line and line[0] != "#"):
        classes, phrases = line.split(": ", 1)
        senses = {name: value for name, _, value in (each.partition("=") for each in classes.split())}
        for phrase in phrases.split(", "):
            choices = ([*map(str.strip, part.strip("()").split("|"))] for part in re.findall(r"\(.*?\)|\S+", phrase))
            for spelt in [["|"]] if phrase == "|" else (" ".join(each).split() for each in product(*choices)):
                for words in ([*filter(None, forms)] for forms in product(*map(_forms, spelt))):
                    tense = next((name for name, ending in _TENSES.items() if re.fullmatch(ending, words[0])), None)
                    tense = "past" if "past" in known.get(words[0], ()) else tense
                    known.setdefault(" ".join(words), {}).update(senses, **({tense: ""} if tense else {}))
                    known.update(
                        {start: {} for n in range(1, len(words)) if (start := " ".join(words[:n])) not in known}
                    )
    return known


@cache
def _pattern(is_story: bool) -> re.Pattern[str]:
    named = rf"\b(?:(?P<variant>{loosely(_OTHERS)})|(?P<rule>{loosely(_RULES)}))\b|" * is_story
    return re.compile(named + _WORD, re.I | re.M)


@lru_cache(4096)
def _shape(written: str) -> str | None:
    """Whether a word spells cards. `Kh`, `AKQ` and `jd9c` do, but `had` and `stack` are English."""
    letters = written.lower().replace("10", "t").translate(_LETTERS)
    if (
        written.isalpha()
        and written[1:].islower()
        and not re.fullmatch(r"[tjqkax][cdhs]|[cdhs][jqk]|[rlatjqkx]*[jqkx]\w*", letters)
    ):
        return None
    if re.match("(?i)jack|ace", written):
        return None
    if _ONE_CARD.fullmatch(letters):
        return "<card>"
    return "<cards>" if len(letters) > 1 and _SHAPE.fullmatch(letters) and re.search(r"[^\d-]", written) else None


def _words(text: str, is_story: bool) -> Iterator[tuple[int, int, str, str]]:
    """Each with its place in `text`, as it is written, and as the vocabulary would have it."""
    letters = [letter if letter.isascii() else spell_out(letter) for letter in text]
    places = [at for at, spelt in enumerate(letters) for _ in spelt]
    for found in _pattern(is_story).finditer(plain := "".join(letters)):
        start, whole = found.start(), spell_out(found[0]).strip(" ")
        if found.lastgroup in ("rule", "variant"):
            yield places[start], places[found.end() - 1] + 1, whole, f"<{found.lastgroup}>"
            continue
        is_split = whole == found[0] and found.lastgroup != "gap" and whole[0].isalnum() and not _shape(whole)
        for piece in re.finditer(r"[^ ♣♦♥♠-]+|[♣♦♥♠]|(?<=\d)-(?=\d)" if is_split else "(?s).+", found[0]):
            written = piece[0] if is_split else whole
            word = _SIGNS.get(written.lower(), written.lower())
            if word[0] == "\n":
                word = "<break>"
            elif ord(word[0]) >= 0x1F300:  # an emoji
                word = "."
            elif word == "?" and plain[start - 1 : start].strip(" ,(/?\n") and plain[start - 1] not in ":=":
                word = "<ask>"
            elif word[0] in ".&~" or re.fullmatch(r"\([lr]\)|\W*\w\\?[.)]", word):
                word = word[0] if len(set(word)) == 1 and word[0] != "~" else "<sign>"
            yield places[start + piece.start()], places[start + piece.end() - 1] + 1, written, word


def _known_words(text: str, section: Section) -> list[tuple[int, int, str, str]]:
    """Without the signs that mean nothing there, so that a phrase may run over them."""
    known = vocabulary(section)
    if section == "cards":
        return [*_words(text, False)]
    if section == "story":
        return [word for word in _words(text, True) if word[3] in known or re.match(r"[^\W_]|[?♣♦♥♠']", word[3])]
    pieces = ((*found.span(), found[0], found[0].lower()) for found in _VALUE_WORD[section].finditer(text))
    words = ((start, end, written, _SIGNS.get(word, word)) for start, end, written, word in pieces)
    return [word for word in words if "blank" not in known.get(word[3], ())]


def tokenize(text: str, section: Section = "story") -> list[Token]:
    """The longest phrase wins. A word that is in none has the senses of its shape, if the section gives any."""
    known, words, tokens = vocabulary(section), _known_words(text, section), []
    at = 0
    while at < len(words):
        start, _, written, phrase = words[at]
        size, senses = 1, {} if written in ("AS",) else known.get(phrase, {})
        for count, (*_, word) in enumerate(words[at + 1 : at + 9], 2):
            is_ace = word == "a" and [each[3] for each in words[at + count : at + count + 1]] == ["of"]
            if is_ace or (phrase := f"{phrase} {word}") not in known:
                break
            size, senses = (count, known[phrase]) if known[phrase] else (size, senses)
        if not senses:
            shape = _shape(written) or (
                "<word>"
                if not written.isdecimal() or len(written) > 2
                else "<number>"
                if int(written) < 22
                else "<large>"
            )
            senses = dict.fromkeys(known.get(shape, ()), written)
        tokens.append(
            Token(start, words[at + size - 1][1], " ".join(word[2] for word in words[at : at + size]), senses)
        )
        at += size
    return tokens


@cache
def _slips() -> dict[str, str]:
    """Each word with a letter lost, changed (to `?`), added, or swapped with the next. Never the first."""
    words = (word for word, senses in vocabulary().items() if "spelling" in senses)
    cuts = ((word, word[:at], word[at:]) for word in words for at in range(1, len(word) + 1))
    return {a + rest: word for word, a, b in cuts for rest in (b[1:], f"?{b[1:]}", f"?{b}", b[1::-1] + b[2:])}


def meant(word: str) -> str:
    """The word of the game that an unknown one is a single slip away from, if any."""
    ways = (word, *(f"{word[:at]}?{word[at + 1 :]}" for at in range(1, len(word)))) if 4 < len(word) < 12 else ()
    return next((_slips()[way] for way in ways if way in _slips()), "")


def _named(tokens: list[Token]) -> list[Token]:
    """After 'my partner Bob', 'Bob (dealer)' or 'my wife is my partner', the name is that player."""
    words, names = [token for token in tokens if token.senses.keys() != {"filler"}], dict[str, Senses]()
    for first, second, third in zip(words, words[1:], [*words[2:], *words[-1:]], strict=False):
        name, who = (first, third) if second.senses.keys() & {"be", "open"} else (second, first)
        is_name = "person" in name.senses or ("word" in name.senses and name.written.istitle())
        is_verb = bool(third.senses.keys() & {"be", "past", "third"})
        is_name = is_name or (second.written == "Benny" and "mate" in first.senses and is_verb)
        if is_name and who.senses.get("who", "he") != "he" and not who.senses.keys() & {"me", "team", "all"}:
            names.setdefault(name.written.lower(), who.senses)
    return [token._replace(senses=names.get(token.written.lower(), token.senses)) for token in tokens]


def _is_of_suit(after: Token, beyond: Token) -> bool:
    return after.written.lower() == "of" and bool(beyond.senses.keys() & {"suit", "trump"})


def _among_cards(tokens: list[Token]) -> list[Token]:
    """`B` is the joker beside a card or a verb of play, and an eight or a seven is a card within a run of ranks."""

    def beside(at: int, step: int) -> Senses:
        near = [tokens[each].senses for each in (at + step, at + 2 * step) if 0 <= each < len(tokens)]
        return next((senses for senses in near if not senses.keys() & _BETWEEN_CARDS), {})

    for at, token in reversed([*enumerate(tokens)]):
        if (word := token.written.lower()) == "b":
            back, ahead = beside(at, -1).keys(), beside(at, 1).keys()
            is_card = (back | ahead) & {"card", "cards"} or (token.written == "B" and (back | ahead) & _BY_JOKER)
            if is_card and not ("plan" in back or ("close" in ahead and "open" not in back)):
                tokens[at] = token._replace(senses=vocabulary()["joker"])
        elif word in _LOW and (rank := beside(at, 1).get("rank")):
            is_score = "number" in (before := beside(at, -1))  # '9-7, king of clubs up'
            if not is_score and (rank in _LOW or "rank" in before):
                tokens[at] = token._replace(senses=vocabulary()[_LOW[word]])
    return tokens


def _in_context(before: Token, token: Token, after: Token, beyond: Token) -> str | None:
    """For the few words whose sense hangs on their neighbours, the entry of the vocabulary that they stand for."""
    word, back, ahead = token.written.lower(), before.senses.keys(), after.senses.keys()
    if word == "as" and ahead & {"card", "cards", "comma", "and", "or", "up", "down", "be", "turn", "close", *ENDS}:
        return "<card>"
    if word == "as" and back & {"pass", "give"} and ahead & {"to_me", "to"}:
        return "<card>"
    if word == "?" and not back & {"card", "cards", "comma", "colon", "unknown", "x", "rank", "bower", "count"}:
        return "<ask>"
    if word == "a" and not back & {"rank", "bower", "suit"} and (token.written == "a" or back & ENDS):
        if "card" in ahead or ("rank" in ahead and "of" in beyond.senses):
            return "the"
        is_ace = ahead & {"rank", "of", "comma", "and", "suit", "letter", "open", "dash", "cards", *ENDS}
        return None if is_ace and not ("rank" in ahead and len(after.written) > 2) else "an"
    if word in _LOW and (
        _is_of_suit(after, beyond) or (before.written.lower() == "the" and ahead & {"comma", "and", *ENDS})
    ):
        return _LOW[word]
    if re.fullmatch(r"defend(s|ing)? alone", word) and "who" in back and "team" not in back:  # a deed, and no rule
        return "<defends>" if word.startswith("defends") else "<defend>"
    if "hand_side" in token.senses and before.written.lower() not in ("the", "my"):  # 'left led', 'was he right?'
        is_prose = ahead & {"word", "chat", "prep"} and not back & {"comma", "colon", "and"}
        is_plain = (is_prose or ("ask" in ahead and "comma" in back)) and not (back | ahead) & _BY_BOWERS
        return f"{word[0]}ho" if ahead & _VERBS else "well" if is_plain else None
    if "word" in token.senses and len(word) > 5:
        return meant(word) or ("the" if word.endswith("ly") else None)
    return None


def story_tokens(text: str) -> list[Token]:
    """Without the fillers, and without the ends of lines that were only wrapped."""
    edge, tokens, kept = Token(0, 0, "", {"stop": ""}), _named(tokenize(text)), []
    for before, token, after, beyond in zip(
        [edge, *tokens], tokens, [*tokens[1:], edge], [*tokens[2:], edge, edge], strict=False
    ):
        if entry := _in_context(before, token, after, beyond):
            written = (
                entry if entry.isalpha() and entry[0] == token.written[0].lower() and len(entry) > 3 else token.written
            )
            token = token._replace(written=written, senses=vocabulary()[entry])
        is_long = token.senses.keys() == {"newline"} and token.start - text.rfind("\n", 0, token.start) > 55
        is_wrapped = is_long and before.written.isalpha() and text[token.end : token.end + 1].islower()
        is_wrapped = is_wrapped and not {"suit", "card"} & {*before.senses}
        if not (is_wrapped or token.senses.keys() <= {"filler", *_TENSES}):
            kept.append(token)
    return _among_cards(kept)
