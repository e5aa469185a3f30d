"""A review on a terminal: the summary first, and then hand by hand."""

import re
from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from solver.notation.words.rules import rule_names
from solver.results import Grade
from trainer.cli.render.coaching import indent, opening, seated, told_in_full
from trainer.cli.render.drawing import prose
from trainer.cli.render.terminal import console
from trainer.cli.render.verdicts import GRADE_STYLES
from trainer.review.report import GameReview, HandReview, Move
from trainer.review.summary import PlayerSummary, Totals, player_summaries, side_summaries
from trainer.wording.coaching import where
from trainer.wording.hands import score_line, styles_line
from trainer.wording.numbers import counted, signed
from trainer.wording.verdicts import LOSS_SCALE, NOTHING_GRADED, averaged, doubt_about, unclear_note

_ERRORS = {Grade.INACCURACY: "inacc.", Grade.MISTAKE: "mistakes", Grade.BLUNDER: "blunders"}


def game_text(review: GameReview, is_brief: bool, everything: bool) -> str:
    """As it would be printed, for a screen on which the totals come first."""
    screen = console()
    with screen.capture() as captured:
        screen.print(_game_line(review) if is_brief else review_page(review, everything))
    return re.sub(" +\n", "\n", captured.get())


def show_totals(totals: Totals) -> None:
    title, players = Text(f"{totals.games} games", "bold"), totals.players
    details = [*_players(players, [], totals.chosen), *_scouting(players), Text("Game by game", "bold underline")]
    console().print(Group(title, "", *opening(players, totals.chosen), *details))


def review_page(review: GameReview, everything: bool = False) -> RenderableType:
    """With `everything`, the sound decisions are listed too."""
    rows: list[RenderableType] = [
        *([prose(name, "dim")] if (name := _game_name(review)) else []),
        Text(_score(review), "bold"),
        *map(prose, common := _common_terms(review)),
        "",
    ]
    players = player_summaries(review)
    chosen = players[0] if len(players) == 1 else next((each for each in players if each.seat == review.own_seat), None)
    rows += [*opening(players, chosen), *_players(players, _sides(review), chosen)]
    rows.append(Text("Hand by hand", "bold underline"))
    for hand in review.hands:
        rows += _hand(hand, review, everything)
        rows += [indent(prose(line, "dim")) for line in _terms(hand, review.names) if line not in common]
    if unseen := [str(hand.number) for hand in review.hands if hand.discard_note]:
        where = f"hand{'s' * (len(unseen) > 1)} {', '.join(unseen)}"
        caveat = "A dealer's own pick-up there is graded with that one card unknown."
        rows += ["", Text(f"The discard is not in the record in {where}, so it is not graded. {caveat}", "dim")]
    return Group(*rows)


def _scouting(players: list[PlayerSummary]) -> Iterator[RenderableType]:
    if scouted := [player for player in players if player.games > 1]:
        yield Text("Scouting", "bold underline")
    for player in scouted:
        yield prose(f"{player.name}, over {player.games:,} games", "bold")
        scouting = player.scouting
        yield from (indent(Text(line)) for line in (scouting.fitted(player.name).words, scouting.text))
        yield from (*(indent(Text(leaning.text, "dim")) for leaning in scouting.leanings), "")


def _game_line(review: GameReview) -> RenderableType:
    errors = [move for hand in review.hands for move in hand.moves if move.grade and move.grade.is_serious]
    tally = f"{_score(review)}; {counted(len(errors), 'mistake')} or worse"
    if unclear := sum(move.is_unclear for hand in review.hands for move in hand.moves):
        tally += f", {unclear:,} unclear"
    return Group(prose(_game_name(review)), *(indent(prose(line, "dim")) for line in (tally, *_common_terms(review))))


def _terms(hand: HandReview, names: Sequence[str]) -> list[str]:
    """The house rules and the table that a hand was graded under."""
    if (position := hand.hand.position) is None:
        return []
    rules = rule_names(position.rules)
    return list(filter(None, [rules and f"House rules: {rules}.", styles_line(position.styles, names)]))


def _common_terms(review: GameReview) -> list[str]:
    first, *others = [_terms(hand, review.names) for hand in review.hands if hand.hand.position] or [[]]
    return [line for line in first if all(line in other for other in others)]


def _game_name(review: GameReview) -> str:
    file = ", ".join(filter(None, [review.game.file, f"game {review.label.number}" * bool(review.label.number)]))
    return ": ".join(filter(None, [file, review.game.title]))


def _score(review: GameReview) -> str:
    return f"{score_line(review.score)}, after {counted(len(review.hands), 'hand')}"


def _players(
    players: list[PlayerSummary], sides: list[RenderableType], chosen: PlayerSummary | None
) -> Iterator[RenderableType]:
    if not players:
        yield from (Text(NOTHING_GRADED), "")
        return
    grid = Table(box=None, header_style="dim", pad_edge=False, collapse_padding=True)
    grid.add_column("", overflow="fold")
    note = unclear_note(sum(player.unclear for player in players), sum(player.decisions for player in players))
    lost = ("lost in\nbidding", "lost in\nplay", "lost per\ndecision")
    for heading in ("decisions", *["unclear"] * bool(note), *lost, *_ERRORS.values()):
        grid.add_column(heading, justify="right", no_wrap=True)
    for player in players:
        cells = (
            player.decisions,
            *[player.unclear] * bool(note),
            *player.figures,
            *(player.grades[g] for g in _ERRORS),
        )
        grid.add_row(prose(seated(player)), *map(str, cells))
    is_scored = any(move.decision and move.decision.objective == "win" for p in players for move, *_ in p.costliest)
    yield Text("Points lost", "bold underline")
    yield from (grid, *[Text(note, "yellow")] * bool(note), *[Text(LOSS_SCALE, "dim")] * is_scored, "", *sides)
    for player in players:
        if not player.costliest:
            continue
        yield prose(f"{seated(player)}: costliest decisions", "bold")
        coaching = player.coaching.to_dict()
        told = told_in_full(coaching) if player is chosen else []
        for move, hand, _, game in player.costliest:
            yield indent(prose(f"{where(game, hand, move.moment)}: ") + _verdict(move))
            if (game, hand, len(move.position.actions)) not in told:
                yield indent(_account(move), 4)
        themes = ", ".join(f"{theme.label} ({count})" for theme, count in player.themes.most_common(5))
        yield indent(Text(f"Errors by theme: {themes}", "dim"))
        for habit in (each for each in coaching["habits"] if not (told and each in coaching["leaks"])):
            yield indent(Text(f"{habit['title']}: {habit['words']}", "cyan"))
        yield ""


def _sides(review: GameReview) -> list[RenderableType]:
    rows = [
        Text(f"{side.name + ':':12} {side.result:+d} net points = skill {signed(side.skill)}, luck {signed(side.luck)}")
        for side in side_summaries(review)
    ]
    return [*rows, ""] if rows else []


def _verdict(move: Move) -> Text:
    assert move.decision is not None and move.grade is not None
    if move.is_unclear:
        return prose(f"{move.label}, ") + Text(doubt_about(move.decision.choice(move.action), True), "yellow")
    text = prose(f"{move.label}, ") + Text(move.grade.value, GRADE_STYLES[move.grade])
    if move.loss:
        text += prose(f"; better: {move.better}. Cost {move.cost}.")
    return text


def _account(move: Move) -> RenderableType:
    """What the player was looking at, and why another choice was better."""
    assert move.decision is not None
    lines = [*move.scene, *filter(None, [averaged(move.decision)])]
    return Group(*(prose(line, "dim") for line in lines), prose(move.why))


def _hand(hand: HandReview, review: GameReview, everything: bool) -> Iterator[RenderableType]:
    names = review.names
    yield prose("{} at {}-{}. ".format(where(review.label.name, hand.number), *hand.score_before), "bold") + prose(
        hand.result
    )
    if hand.hand.error:
        yield indent(prose(str(hand.hand.error), "red"))
    for move in hand.graded:
        if everything or move.is_error:
            themes = Text(f" [{', '.join(theme.label for theme in move.themes)}]" * bool(move.themes), "cyan")
            yield indent(prose(f"{names[move.seat]}, {move.moment}: ") + _verdict(move) + themes)
            if everything and move.why:
                yield indent(prose(move.why, "dim"), 4)
    if hand.hindsight and (everything or hand.hindsight.move is not None):
        yield indent(prose(f"Hindsight: {hand.hindsight.text}", "italic"))
    alerts = {alert.text for alert in hand.hand.alerts(hand.number)}
    for note in (note for note in hand.notes if note != hand.discard_note):
        yield indent(prose(note, "red" if note in alerts else "dim"))
