"""The Review screen: files are stored first and graded afterwards, so that a reload loses nothing."""

import json
import re
from collections import Counter, deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from pathlib import PurePosixPath

from solver.game.errors import InputError
from solver.notation import reader
from solver.notation.record import Game
from solver.notation.text import clean_name
from solver.notation.words.table import parse_manner, parse_table
from solver.results import Grade
from trainer.api.context import Context, Job, Json, Report
from trainer.api.fields import Fields
from trainer.api.limits import MAX_LINE, MAX_REVIEW_FILES
from trainer.api.review.game_json import JSON_VERSION, game_json, heading_json, in_file, totals_json
from trainer.api.review.records import MAX_NAME, Grader, read_games
from trainer.api.terms import styles_json
from trainer.practice import clock
from trainer.practice.lessons import LESSONS
from trainer.practice.play.game import helped
from trainer.review.coaching import Coaching
from trainer.review.copies import originals
from trainer.review.scouting import Scouting
from trainer.review.series import Label, labels, numbered
from trainer.review.settings import Settings
from trainer.review.summary import PlayerSummary, Totals
from trainer.storage.database import ProgressError
from trainer.storage.reviews import Index, SourceFile, digest
from trainer.wording.hands import told_apart
from trainer.wording.numbers import counted

MAX_TITLE = 100


def listed(context: Context, _given: Json) -> Json:
    reviews = []
    for review, index in context.review_store.listed():
        if index.games:
            reviews.append({"id": review, "day": index.started[:10], "name": index.name, **_described(index)})
        else:  # none of its files can be read
            context.review_store.remove(review)
    return {"reviews": reviews}


def _described(index: Index) -> Json:
    (name, first), *others = [(name, source) for name, source in index.sources.items() if source.record]
    title = first.titles[0] or name or "A pasted record"
    if others:
        title = name.partition("/")[0] if "/" in name else f"{title}, and {counted(len(others), 'other file')}"
    games, hands = len(index.graded), index.graded_hands
    if not hands:
        games, hands = index.games, sum(source.hands for source in index.sources.values())
    return {"title": index.name or title, "words": f"{counted(games, 'game')}, {counted(hands, 'hand')}"}


def rename(context: Context, given: Json) -> Json:
    """With an empty `name`, it is called after its files again."""
    fields = Fields(given, "review", "name")
    name = clean_name(fields.text("name", MAX_TITLE), MAX_TITLE)
    with context.review_store.editing(fields.text("review")) as index:
        index.name, index.named = name, max(clock.now().timestamp(), index.named + 1)
    return listed(context, {})


def delete(context: Context, given: Json) -> Json:
    context.review_store.remove(Fields(given, "review").text("review"))
    return listed(context, {})


def add_file(context: Context, given: Json) -> Json:
    """Adds to the review. Only a file with a game in it begins one, and sending a file twice does no harm.

    It replaces another of its name, as a game that has grown must, unless it is to be kept `beside` that one.
    """
    fields = Fields(given, "review", "content", "name", "in_folder", "beside")
    review, content, name = fields.text("review"), fields.content("content"), fields.text("name", MAX_NAME, "")
    is_wanted = not fields.flag("in_folder", False) or reader.may_be_record(PurePosixPath(name).name)
    source = _source(content, name) if is_wanted else None
    if not (source and source.record) and not context.review_store.has(review):
        return {"games": 0, "faults": [source.fault] if source else []}
    with context.review_store.editing(review, clock.now().isoformat()) as index:
        if source:
            if fields.flag("beside", False):
                names = chain([name], (f"{name or 'Pasted'} ({number})" for number in count(2)))
                name = next(each for each in names if index.sources.get(each, source) == source)
            if len(index.sources) >= MAX_REVIEW_FILES and name not in index.sources:
                source, name = SourceFile(fault=f"Only the first {MAX_REVIEW_FILES} files were reviewed."), "/"
            if source.record:
                context.review_store.keep_record(review, content)
            index.sources[name], index.graded_hands = source, 0
    return {"games": index.games, "faults": [source.fault for source in index.sources.values() if source.fault]}


def _source(content: bytes, name: str) -> SourceFile:
    try:
        games = read_games(content, name)
    except InputError as error:
        return SourceFile(fault=str(error))
    hands = [hand for game in games for hand in game.hands]
    if not any(hand.position for hand in hands):
        return SourceFile(fault=str(hands[0].error))
    return SourceFile(digest(content), titles=[game.title for game in games], hands=len(hands))


def read_table(given: Json) -> tuple[str, dict[str, str]]:
    """Either a `table` line, or the style of each of the `players` by name."""
    fields = Fields(given, "review", "table", "players")
    parse_table(table := fields.text("table", MAX_LINE, ""))
    named = fields.mapping("players")
    styles = Fields(named, *named)
    return table, {name.casefold(): parse_manner(styles.text(name, MAX_LINE)).written for name in named}


def set_table(context: Context, given: Json) -> Json:
    table = read_table(given)
    with context.review_store.editing(Fields(given, "review", "table", "players").text("review")) as index:
        index.table, index.styles = table
    return {}


def open_review(context: Context, given: Json) -> Job:
    """Grades whatever has not been graded by this engine at this table, and gives the games' headings and totals."""
    review = Fields(given, "review").text("review")
    index = context.review_store.index(review)

    # Outside the job, since a browser stops it and runs it again for each game that its workers share.
    faults, keys, headings, totals, seats = list[str](), list[str](), list[Json](), Totals(), dict[str, Json]()
    waiting, notes, hands, hands_done = deque[tuple[str, Game, Label]](), list[str](), 0, 0

    def job(report: Report) -> Json:
        nonlocal hands, hands_done
        if not hands:
            waiting.extend(_games(context, review, index, faults, notes))
            hands = sum(len(game.hands) for _, game, _ in waiting)
        grade = Grader(context, report, hands, Settings(helped=_helped(context, review)))
        while waiting:
            (key, game, label), grade.done = waiting[0], hands_done
            if (shown := context.review_store.graded(review, key)) is None:
                context.review_store.keep_graded(review, key, shown := game_json(grade(game)))
            waiting.popleft()
            hands_done += len(game.hands)
            keys.append(key)
            headings.append(heading_json(shown, label))
            totals.add_players(map(_summary, shown["players"]), label, shown["own"])
            for name, style in zip(shown["names"], shown["styles"], strict=True):
                seats.setdefault(name.casefold(), {"label": name, "style": style})
        with context.review_store.editing(review) as stored:
            stored.graded, stored.graded_hands = keys, hands
        return {
            "name": index.name,
            "games": headings,
            "faults": faults,
            "notes": notes,
            **totals_json(totals),
            "seats": list(seats.values()),
            "styles": styles_json(context, (parse_manner(seat["style"]) for seat in seats.values())),
        }

    return job


def graded_game(context: Context, given: Json) -> Json:
    fields = Fields(given, "review", "number")
    review, number = fields.text("review"), fields.number("number")
    keys = context.review_store.index(review).graded[number : number + 1]
    if not keys or (shown := context.review_store.graded(review, keys[0])) is None:
        raise InputError("That game has not been graded.", "Open the review again.")
    return shown


def origin_of(context: Context, review: str, number: int) -> tuple[Game, SourceFile, int]:
    """A graded game as it was read, its file, and its place in that file."""
    index = context.review_store.index(review)
    for name, source in index.sources.items():
        if number < len(index.graded) and source.record:
            games = _games(context, review, replace(index, sources={name: source}), [], [])
            for place, (key, game, _) in enumerate(games):
                if key == index.graded[number]:
                    return game, source, place
    raise InputError("That game has not been graded.", "Open the review again.")


def _games(
    context: Context, review: str, index: Index, faults: list[str], notes: list[str]
) -> list[tuple[str, Game, Label]]:
    """Each game once, in order of the files' names, with a key that changes with whatever could change its review."""
    keys, games, numbers = [], [], []
    for name, source in sorted(index.sources.items()):
        try:
            if source.fault:
                raise InputError(source.fault)
            found = read_games(context.review_store.record(review, source), name, index.table)
        except InputError as error:
            faults.append(str(error))
            continue
        numbers += [number for _, number in numbered(found)]
        for number, game in enumerate(found):
            styles = _chosen(game, index.styles)
            played_by = {hand.position.rules for hand in game.hands if hand.position}
            terms = [
                JSON_VERSION,
                *sorted({context.engine.identity, *map(context.engine.identity_for, played_by)}),
                [*LESSONS],
                name,
                source.record,
                number,
                index.table,
                styles,
            ]
            keys.append(digest(json.dumps(terms).encode()))
            games.append(with_styles(game, index.styles))
    kept = originals(games)
    notes += [in_file(games[at], note) for at, copies in kept.items() for note in copies]
    named = labels([(games[at], numbers[at]) for at in kept])
    return [(keys[at], games[at], label) for at, label in zip(kept, named, strict=True)]


def _helped(context: Context, review: str) -> frozenset[tuple[int, int]]:
    """The review of a game from Play is named after it."""
    with suppress(ProgressError):
        if found := re.fullmatch("game-([0-9]{1,9})", review):
            return helped(context.progress, int(found[1]))
    return frozenset()


def _chosen(game: Game, styles: Mapping[str, str]) -> list[str | None]:
    names = zip(told_apart(game.players), game.players, strict=True)
    return [styles.get(own.casefold(), styles.get(shared.casefold())) for own, shared in names]


def with_styles(game: Game, by_name: Mapping[str, str]) -> Game:
    chosen = _chosen(game, by_name)
    hands = []
    for hand in game.hands:
        if hand.position:
            styles = tuple(
                parse_manner(new) if new else old for new, old in zip(chosen, hand.position.styles, strict=True)
            )
            hand = replace(hand, position=replace(hand.position, styles=styles))
        hands.append(hand)
    return replace(game, hands=tuple(hands))


def _summary(player: Json) -> PlayerSummary:
    grades = Counter({Grade(grade): count for grade, count in player["grades"].items()})
    losses = {name: player[name] for name in ("lost_bidding", "lost_play", "unclear_bidding", "unclear_play")}
    scouting, coaching = Scouting.from_sums(player["sums"]), Coaching.from_sums(player["coaching_sums"])
    return PlayerSummary(player["name"], grades=grades, scouting=scouting, coaching=coaching, **losses)
