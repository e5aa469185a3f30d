"""The Review screen: files are put on the shelf first and graded afterwards, so that a reload loses nothing."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import PurePosixPath

from solver.analysis.verdict import Grade
from solver.game.errors import InputError
from solver.game.styles import Style
from solver.notation import reader
from solver.notation.record import Game
from solver.notation.table import parse_table
from trainer.progress.shelf import Index, Source, digest
from trainer.review.scouting import Scouting
from trainer.review.summary import PlayerSummary, Totals
from trainer.service.context import Context, Job, Json, Report
from trainer.service.fields import Fields, option
from trainer.service.limits import MAX_LINE, MAX_REVIEW_FILES
from trainer.service.review import MAX_NAME, Grader, read_games
from trainer.service.review_view import VIEW_VERSION, game_view, totals_view
from trainer.service.terms import style_views
from trainer.training import clock
from trainer.wording.numbers import counted

_HEADING = ("title", "file", "names", "score", "faults", "warnings")


def listed(context: Context, _given: Json) -> Json:
    reviews, today = [], clock.today().isoformat()
    for review, index in context.shelf.listed():
        if index.games:
            reviews.append({"id": review, "day": index.started[:10], **_described(index)})
        elif index.started[:10] != today:  # none of its files could be read
            context.shelf.remove(review)
    return {"reviews": reviews}


def _described(index: Index) -> Json:
    (name, first), *others = [(name, source) for name, source in index.sources.items() if source.record]
    title = first.titles[0] or name or "A pasted record"
    if others:
        title = name.partition("/")[0] if "/" in name else f"{title}, and {counted(len(others), 'other file')}"
    hands = sum(source.hands for source in index.sources.values())
    return {"title": title, "words": f"{counted(index.games, 'game')}, {counted(hands, 'hand')}"}


def add_file(context: Context, given: Json) -> Json:
    """Begins the review, or adds to it. A file replaces one of the same name, so sending it twice does no harm."""
    fields = Fields(given, "review", "content", "name", "in_folder")
    review, content, name = fields.text("review"), fields.content("content"), fields.text("name", MAX_NAME, "")
    source = None
    if not fields.flag("in_folder", False) or reader.may_be_record(PurePosixPath(name).name):
        try:
            games = read_games(content, name)
            source = Source(titles=[game.title for game in games], hands=sum(len(game.hands) for game in games))
        except InputError as error:
            source = Source(fault=str(error))
    with context.shelf.editing(review, clock.now().isoformat()) as index:
        if source:
            if len(index.sources) >= MAX_REVIEW_FILES and name not in index.sources:
                source, name = Source(fault=f"Only the first {MAX_REVIEW_FILES} files were reviewed."), "/"
            source.record = context.shelf.keep_record(review, content) if source.titles else ""
            index.sources[name] = source
    return {"games": index.games, "faults": [source.fault for source in index.sources.values() if source.fault]}


def set_table(context: Context, given: Json) -> Json:
    """Either a `table` line, or the style of each of the `players` by name."""
    fields = Fields(given, "review", "table", "players")
    table = fields.text("table", MAX_LINE, "")
    parse_table(table)
    styles = {name: option("players", style, Style).value for name, style in fields.mapping("players").items()}
    with context.shelf.editing(fields.text("review")) as index:
        index.table, index.styles = table, {name.casefold(): style for name, style in styles.items()}
    return {}


def open_review(context: Context, given: Json) -> Job:
    """Grades whatever has not been graded by this engine at this table, and gives the games' headings and totals."""
    review = Fields(given, "review").text("review")
    index = context.shelf.index(review)

    # Outside the job, since a browser stops it and runs it again for each game that its workers share.
    faults, keys, headings, totals, seats = list[str](), list[str](), list[Json](), Totals(), dict[str, Json]()
    games, unfinished, hands_done = _games(context, review, index, faults), list[tuple[str, Game]](), 0

    def job(report: Report) -> Json:
        nonlocal hands_done
        grade = Grader(context, report, sum(source.hands for source in index.sources.values()))
        for key, game in chain(unfinished.copy(), games):
            unfinished[:], grade.done = [(key, game)], hands_done
            if (view := context.shelf.graded(review, key)) is None:
                context.shelf.keep_graded(review, key, view := game_view(grade(game)))
            hands_done += len(game.hands)
            keys.append(key)
            headings.append({name: view[name] for name in _HEADING})
            totals.add_players(map(_summary, view["players"]))
            for name, style in zip(view["names"], view["styles"], strict=True):
                seats.setdefault(name.casefold(), {"label": name, "style": style})
        with context.shelf.editing(review) as stored:
            stored.graded = keys
        return {
            "games": headings,
            "faults": faults,
            **totals_view(totals.players),
            "seats": list(seats.values()),
            "styles": style_views(),
        }

    return job


def graded_game(context: Context, given: Json) -> Json:
    fields = Fields(given, "review", "number")
    review, number = fields.text("review"), fields.number("number")
    keys = context.shelf.index(review).graded[number : number + 1]
    if not keys or (view := context.shelf.graded(review, keys[0])) is None:
        raise InputError("That game has not been graded.", "Open the review again.")
    return view


def origin_of(context: Context, review: str, number: int) -> tuple[Game, Source, int]:
    """A graded game as it was read, its file, and its place in that file."""
    index = context.shelf.index(review)
    for name, source in index.sources.items():
        if number < len(index.graded) and source.record:
            for place, (key, game) in enumerate(_games(context, review, replace(index, sources={name: source}), [])):
                if key == index.graded[number]:
                    return game, source, place
    raise InputError("That game has not been graded.", "Open the review again.")


def _games(context: Context, review: str, index: Index, faults: list[str]) -> Iterator[tuple[str, Game]]:
    """In order of the files' names, each with a key that changes with anything that could change its review."""
    for name, source in sorted(index.sources.items()):
        try:
            if source.fault:
                raise InputError(source.fault)
            games = read_games(context.shelf.record(review, source), name, index.table)
        except InputError as error:
            faults.append(str(error))
            continue
        for number, game in enumerate(games):
            styles = [index.styles.get(player.casefold()) for player in game.players]
            terms = [VIEW_VERSION, context.engine.identity, name, source.record, number, index.table, styles]
            yield digest(json.dumps(terms).encode()), _with_styles(game, styles)


def _with_styles(game: Game, chosen: list[str | None]) -> Game:
    hands = []
    for hand in game.hands:
        if hand.position:
            styles = tuple(Style(new or old) for new, old in zip(chosen, hand.position.styles, strict=True))
            hand = replace(hand, position=replace(hand.position, styles=styles))
        hands.append(hand)
    return replace(game, hands=tuple(hands))


def _summary(player: Json) -> PlayerSummary:
    grades = Counter({Grade(grade): count for grade, count in player["grades"].items()})
    losses = {name: player[name] for name in ("lost_bidding", "lost_play", "unclear_bidding", "unclear_play")}
    return PlayerSummary(player["name"], grades=grades, scouting=Scouting.from_sums(player["sums"]), **losses)
