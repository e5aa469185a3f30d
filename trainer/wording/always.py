"""The price of a rule of thumb, in the sentences that both fronts show."""

from typing import Any

from solver.always import Amendment, Figure, Kind, Price
from solver.game.cards import JOKER, Card
from solver.support.words import capitalised, percent
from trainer.wording.numbers import counted

TRIFLE = 0.02  # points


def _once_in(chance: float) -> str:
    return f"{float(f'{1 / chance:.2g}'):,.0f}" if chance < 0.3 else f"{1 / chance:.1f}".removesuffix(".0")


def _how_often(price: Price, frequency: float, upcard: Card) -> str:
    dealt = f"With that up-card, you are dealt such a hand once in {_once_in(frequency)} deals."
    sentences = [dealt] * (frequency < 0.95)
    if price.comes_up:
        spot = f"the whole spot comes up about once in {_once_in(price.comes_up)} of your deals in this seat"
        sentences.append(f"{capitalised(spot)}." if upcard == JOKER else f"Counting all four suits, {spot}.")
    if price.possible_in < 0.995:
        sentences.append(
            f"You can {price.action} with {percent(price.possible_in)} of them, and the figures are for those."
        )
    return " ".join(sentences)


def _cost(price: Price) -> str:
    loss, win = price.loss, price.win_loss
    against = "against the best choice for each hand"
    if not loss.is_shown:
        bound = max(max(loss.mean, 0) + loss.error, 0.01)
        return f"No cost shows {against}. It is at most about {bound:.2f} points a time."
    cost = f"It costs {loss.mean:.2f} ± {max(loss.error, 0.01):.2f} points a time, {against}."
    if win and win.is_shown:
        cost += f" If it came up once in every game, you would win {100 * win.mean:.1f} fewer games in 100."
    return cost


def _kind(kind: Kind) -> str:
    instead = f" It is better to {kind.instead}." * bool(kind.instead)
    return f"When {kind.when} ({percent(kind.share)} of the hands), it costs {kind.loss.mean:.2f} points.{instead}"


def _amended(price: Price, amendment: Amendment) -> str:
    if not amendment.unless:
        return f"Always {amendment.instead} instead{', if you can' * (amendment.share < 0.995)}."
    return f"{capitalised(price.action)}, unless {amendment.unless}: then {amendment.instead}."


def _won_back(loss: Figure, saves: Figure) -> str:
    share = (
        "about all" if saves.mean > 0.95 * loss.mean else f"about {round(100 * saves.mean / loss.mean, -1) or 5:.0f}%"
    )
    return f"That wins back {saves.mean:.2f} points a time, {share} of the cost."


def price_words(price: Price, frequency: float, upcard: Card) -> dict[str, Any]:
    """`frequency` is that of the hand, given the up-card."""
    loss, win, amendment = price.loss, price.win_loss, price.amendment
    figures = [(f"{max(loss.mean, 0):.2f}", "points lost a time")]
    figures += [(f"{100 * max(win.mean, 0):.1f}", "games lost in 100")] if win else []
    unamended = "No one change is shown to help." * (loss.is_shown and loss.mean >= TRIFLE and price.hands > 1)
    choice = " Where it leaves a choice, you are given the best." * price.has_choice
    basis = f"{counted(price.hands, 'hand')} and {counted(price.samples, 'deal')} sampled."
    return {
        "title": f"Always {price.action}",
        "figures": figures,
        "cost": _cost(price),
        "how_often": _how_often(price, frequency, upcard),
        "best_in": f"It is the best choice with {percent(price.best_in)} of the hands.",
        "exceptions": [*map(_kind, price.exceptions)],
        "amendment": _amended(price, amendment) if amendment else unamended,
        "won_back": _won_back(loss, amendment.saves) if amendment else "",
        "basis": f"{basis} Each hand's best is picked on some deals and valued on others.{choice}",
    }
