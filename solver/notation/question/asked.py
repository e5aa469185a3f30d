"""Which decision a question is about."""

from solver.game.position import Phase, Position
from solver.notation.question.facts import Fact


def _topics(position: Position) -> set[str]:
    if position.phase is Phase.BID:
        return {"bid", "order"} if position.round == 1 else {"bid"}
    is_lead = position.phase is Phase.PLAY and not position.tricks[-1].cards
    return {"card", position.phase.value, "lead" if is_lead else "discard"}


def asked_about(position: Position, facts: list[Fact]) -> tuple[int, ...] | None:
    """Where those decisions are among the actions, the likeliest first. None if the story does not get to one."""
    now, asks = len(position.actions), [fact for fact in facts if fact.topic]
    moments = enumerate([*(before for before, _ in position.history()), position])
    own = {at: _topics(then) for at, then in moments if then.turn == position.seat and then.phase is not Phase.OVER}
    made, found, is_unmet = sorted(own.keys() - {now}, reverse=True), [], False
    # In round two, the pass before is in question only if it is told, or if ordering is.
    has_passed = any((fact.kind, fact.who, fact.mood) == ("pass", "me", "told") for fact in facts)
    if now in own and position.phase is Phase.BID:
        looks_back = (ask.topic == "order" or (has_passed and ask.is_past and not ask.suit) for ask in asks)
        if not any(looks_back):
            return (now,) * bool(asks)
    for ask in (ask for ask in asks if ask.topic not in ("any", "past") and position.seat is not None):
        topic = "bid" if ask.topic == "order" and not any("order" in topics for topics in own.values()) else ask.topic
        past = [at for at in made if topic in own[at]]
        if now in own and (topic == "now" or topic in own[now]) and not (ask.is_past and past):
            found.append(now)
        elif past and (topic in ("bid", "order") or (topic == "discard" and not position.plays)):
            found.append(past[0])
        elif past and (ask.is_past or (len(past) == 1 and topic == "lead")):
            found += past
        else:
            is_unmet |= position.contract is not None and position.phase is not Phase.OVER and not ask.is_past
            is_unmet |= topic in ("bid", "order")
    if found or is_unmet:
        return tuple(dict.fromkeys(found)) or None
    if any(ask.topic == "past" or ask.is_past for ask in asks) and position.plays:
        return tuple(made)
    # Nothing says which. A call is what a story that stops there is about, and a question may be of it or what follows.
    bids = [at for at in made if "bid" in own[at]][:1]
    has_called = position.contract is not None and position.contract.maker == position.seat and not position.plays
    if bids and any(ask.topic == "past" for ask in asks):
        return (*bids, *(at for at in made if "bid" not in own[at]))
    return (*bids, *(at for at in own if "bid" not in own[at])) if has_called and (asks or now not in own) else ()
