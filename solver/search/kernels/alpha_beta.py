"""The open-card search: can the leader's side take so many more tricks? Exact, and one whole trick a level."""

from solver.search.kernels.bits import beaters, lowest_index, playable, whole_suit
from solver.search.kernels.compiler import inline, kernel
from solver.search.layout import EVERY_SUIT, TRUMPS


@inline
def options(hand: int, suit: int, live: int, table: int) -> int:
    cards = playable(hand, suit)
    return hand & table if hand & table else cards & ~((cards << 1) + (~live & 0x7F7F7F7F))


@inline
def pick(cards: int, preferred: int) -> int:
    wanted = cards & preferred
    side = cards & ~TRUMPS if cards & ~TRUMPS else cards
    ranks = side | side >> 16
    cheap = side & EVERY_SUIT << lowest_index(ranks | ranks >> 8 | 128)
    chosen = wanted if wanted else cheap
    return chosen & -chosen


@kernel
def last(a: int, b: int, c: int, d: int, table: int, need: int, left: int) -> bool:
    return need <= 0


def level(deeper):
    @kernel
    def can_take(a: int, b: int, c: int, d: int, table: int, need: int, left: int) -> bool:
        if need <= 0 or need > left:
            return need <= 0
        live = a | b | c | d
        ma = options(a, 0, live, table)
        while ma:
            ca = pick(ma, 0x20202060)
            ma ^= ca
            suit, oa = whole_suit(ca), beaters(ca)
            mb = options(b, suit, live, table)
            while True:
                cb = pick(mb, oa)
                mb ^= cb
                ob = beaters(cb) if cb & oa else oa
                mc = options(c, suit, live, table)
                while True:
                    cc = pick(mc, ob)
                    mc ^= cc
                    oc = beaters(cc) if cc & ob else ob
                    md = options(d, suit, live, table)
                    while True:
                        cd = pick(md, oc)
                        md ^= cd
                        if cd & oc:
                            ok = not deeper(d ^ cd, a ^ ca, b ^ cb, c ^ cc, 0, left - need, left - 1)
                        elif cc & ob:
                            ok = deeper(c ^ cc, d ^ cd, a ^ ca, b ^ cb, 0, need - 1, left - 1)
                        elif cb & oa:
                            ok = not deeper(b ^ cb, c ^ cc, d ^ cd, a ^ ca, 0, left - need, left - 1)
                        else:
                            ok = deeper(a ^ ca, b ^ cb, c ^ cc, d ^ cd, 0, need - 1, left - 1)
                        if not (ok and md):
                            break
                    if ok or not mc:
                        break
                if not (ok and mb):
                    break
            if ok:
                return True
        return False

    return can_take


can_take = level(level(level(level(level(last)))))
