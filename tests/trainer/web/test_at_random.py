"""A careless player on a bad connection: taps, double taps, reloads and lost requests, and no move is lost or added."""

import random
import re
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from solver.game.actions import action_code
from solver.notation import reader
from tests.trainer.web.driving import PHONE, control, double_tap, paste_for_review, press, settle
from trainer.practice import stats
from trainer.practice.play import game
from trainer.practice.play.settings import Settings, Strength

CHOICES = ".stage :is(.bid, button.held, .pick):enabled"
# Every way comes up, in an order that depends on the seed.
WAYS = ["tap", "double tap", "reload first", "request lost", "reply lost"]


class Careless:
    def __init__(self, page, seed):
        self.page, self.rng, self.ways, self.loss = page, random.Random(seed), [], None
        self.failures = 0
        page.route("**/api/**", self._deliver)

    def _deliver(self, route):
        if not self.loss or route.request.url.endswith("/status"):
            return route.continue_()
        loss, self.loss = self.loss, None
        if loss == "reply lost":
            route.fetch()
        return route.abort()

    def use(self, target):
        """Presses it exactly once, as far as the player is concerned."""
        self.ways = self.ways or self.rng.sample(WAYS, len(WAYS))
        way, page = self.ways.pop(), self.page
        if way == "reload first":
            page.reload()
            # An answer's feedback is not shown again, so there may be nothing left to press.
            expect(page.locator(".stage, .panel").first).to_be_visible()
            if target.count() == 0 and page.locator(".daily").count():
                return
        target.wait_for()
        self.loss = way if way.endswith("lost") else None
        double_tap(page, target) if way == "double tap" and target.get_attribute(
            "data-repeat"
        ) is None else target.click()
        settle(page)
        self.loss = None
        while page.locator(".failure").count():
            self.failures += 1
            expect(page.locator(".stage").first).to_be_visible()
            expect(page.locator(".failure")).to_be_in_viewport()
            press(page, "Try again")
            settle(page)

    def choose(self):
        """Makes any of the moves on offer, and returns its code."""
        choices = self.page.locator(CHOICES)
        choices.first.wait_for()
        key = self.rng.choice(choices.evaluate_all("(all) => all.map((each) => each.dataset.key)"))
        self.use(self.page.locator(f'.stage [data-key="{key}"]'))
        return key.removeprefix("deck ")


def stored_answers(progress):
    with progress.reading() as db:
        return [row[0] for row in db.execute("SELECT action FROM answers ORDER BY id")]


@pytest.fixture
def careless(visit, address):
    return lambda fragment, seed: Careless(visit(address + fragment, PHONE, 667), seed)


@pytest.mark.long
def test_analyse(careless):
    player = careless("#analyse?hand=JH.AH.9S.KC.QC&up=TH&seat=2&moves=", 1)
    page, moves = player.page, []
    for turn in range(10):
        if turn % 5 == 4:
            player.use(control(page, "Undo"))
            player.use(control(page, "Redo"))
        else:
            moves.append(player.choose())
        entered = parse_qs(page.url.partition("?")[2])["moves"][0].split(".")
        assert [move for move in entered if move != "X"] == moves
        expect(page.locator(".log .move")).to_have_count(len(moves))
    assert player.failures >= 3


@pytest.mark.long
def test_daily(careless, progress):
    player, answers = careless("#daily?date=2027-01-01", 2), []
    for _ in range(5):
        answers.append(player.choose())
        player.use(player.page.locator(".result button"))
        assert stored_answers(progress) == answers
    assert player.failures >= 1


@pytest.mark.long
def test_quiz(careless, progress):
    player, answers = careless("#quiz", 3), []
    press(player.page, "Start the quiz")
    for number in range(1, 6):
        expect(player.page.get_by_role("heading", name=f"Question {number} of 10")).to_be_visible()
        answers.append(player.choose())
        player.use(control(player.page, "Next question"))
        assert stored_answers(progress) == answers
    assert player.failures == 4


@pytest.mark.long
def test_play(careless, progress):
    state = game.start(progress, Settings(Strength.BEGINNER, seed=5))
    player, moves = careless("#play", 4), []
    page = player.page
    page.get_by_label("Pace").select_option("Instant")
    while len(moves) < 9:
        page.locator(f"{CHOICES}, .dock [data-next].button").first.wait_for()
        if control(page, "Deal the next hand").count():
            player.use(control(page, "Deal the next hand"))
            continue
        moves.append(player.choose())
        if page.locator(".tutor").count():
            assert own_moves(progress, state) == moves[:-1]
            player.use(page.locator(".tutor button"))
        assert own_moves(progress, state) == moves
    assert player.failures >= 3


def own_moves(progress, state):
    (record,) = reader.read(game.hand_file(progress, state.id))
    turns = [turn for hand in record.hands for turn in hand.position.history()]
    return [action_code(action) for before, action in turns if before.turn == game.PLAYER]


@pytest.mark.long
def test_review(careless, record, progress):
    player, step = careless("#review", 5), 0
    page = player.page
    paste_for_review(page, record)
    page.get_by_label("Player", exact=True).select_option("S")
    for _ in range(5):
        step = player.rng.randrange(20)
        player.use(page.locator(f'.replay [data-key="move {step}"]'))
        assert f"at=0.0.{step}&" in page.url
    save = control(page, re.compile("^Save"))
    count = int(save.inner_text().split()[1])
    player.ways = ["reply lost"]
    player.use(save)
    page.locator(".failure, a[href='#quiz?mode=mistakes']").first.wait_for()
    if page.locator(".failure").count():
        press(page, "Try again")
    expect(page.get_by_role("link", name="Practise them")).to_be_visible()
    assert stats.summarize(progress).mistakes == count
