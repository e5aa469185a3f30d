"""What programs and bookmarks rely on. The lists in data/ come from the released code, and may only be added to."""

from tests.released import tour


def pinned(name):
    lines = set((tour.DATA / f"{name}.list").read_text().splitlines())
    assert len(lines) > 100
    return lines


def test_every_command_and_flag_is_still_taken():
    assert pinned("flags") - tour.flags() == set()


def test_the_commands_print_every_field(home):
    assert pinned("commands") - tour.command_fields() == set()


def test_the_routes_take_the_same_bodies_and_give_every_field(server):
    _, call = server
    assert pinned("routes") - tour.route_fields(call) == set()


def test_page_addresses_open_what_they_did(server, page, expected):
    address, _ = server
    hand = "#analyse?hand=JH.JD.AH.KH.AS&up=QH&seat=4"
    requests = {
        f"#daily?date={tour.DAY}": f"daily/{tour.DAY}",
        f"#quiz?id={expected['quiz']['id']}": f"quizzes/{expected['quiz']['id']}",
        "#play": "games/latest",
        "#progress": "stats",
        "#review?game=1": "games/1/record",
    }
    for fragment, route in requests.items():
        with page.expect_response(f"**/api/{route}") as reply:
            page.goto(address + fragment)
        assert reply.value.ok
    for fragment, wanted in (
        ("theme=missed-loner", {"theme": "missed-loner"}),
        ("mode=mistakes", {"mode": "mistakes"}),
    ):
        page.goto("about:blank")
        page.goto(f"{address}#quiz?{fragment}")
        with page.expect_request("**/api/quizzes") as sent:
            page.get_by_role("button", name="Start the quiz").press("Enter")
        assert wanted.items() <= sent.value.post_data_json.items()
    for rest, words in (
        ("&score=3-5&rules=no-stick&moves=pass.pass.pass", "Pick it up alone"),
        ("&round=2", "Round two"),
    ):
        page.goto(address + hand + rest)
        page.wait_for_function("(words) => document.querySelector('main').textContent.includes(words)", arg=words)
