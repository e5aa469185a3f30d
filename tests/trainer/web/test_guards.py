import re
import socket
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest
from typer.testing import CliRunner

from solver.notation.text import MAX_BYTES
from trainer.api.limits import MAX_SAMPLES
from trainer.cli.app import app as cli
from trainer.storage import Progress
from trainer.web.server import server
from trainer.web.server.guards import LOOPBACK_NAMES, MAX_REQUEST_BYTES, Access
from trainer.web.server.listener import listen

SETUP = {"hand": ["JH", "AH", "9S", "KC", "QC"], "upcard": "TH"}


@contextmanager
def served(folder):
    running = server.Server(listen("127.0.0.1", 0), "127.0.0.1", Progress(folder))
    base = f"http://127.0.0.1:{running.port}"
    with running.in_background(), httpx.Client(base_url=base, trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with served(tmp_path_factory.mktemp("home")) as client:
        yield client


@pytest.fixture
def token_client(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "plan_access", lambda *_: (Access(token="secret"), ["127.0.0.1"]))
    with served(tmp_path) as client:
        yield client


@pytest.mark.parametrize("host", ["127.0.0.1:8024", "localhost:8024", "LOCALHOST", "[::1]:8024"])
def test_our_own_names_are_let_in(client, host):
    assert client.get("/", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


@pytest.mark.parametrize("host", ["other.test", "localhost.other.test", "other.test@localhost", "[::1", ""])
@pytest.mark.parametrize("path", ["/", "/api/stats"])
def test_a_foreign_host_is_refused(client, host, path):
    assert client.get(path, headers={"Host": host}).status_code == 403


@pytest.mark.parametrize("origin", ["http://other.test", "null", "http://127.0.0.1:9999", "https://127.0.0.1:8024"])
def test_a_foreign_origin_changes_nothing(client, origin):
    assert client.post("/api/games", json={}, headers={"Origin": origin}).status_code == 403
    assert client.get("/api/games/latest").json() is None


def test_another_site_may_link_to_the_page_but_not_to_the_data(client):
    headers = {"Sec-Fetch-Site": "cross-site"}
    assert client.get("/", headers=headers).status_code == 200
    assert client.get("/api/answers.csv", headers=headers).status_code == 403


def test_the_token_is_needed_everywhere_and_becomes_a_cookie(token_client):
    client = token_client
    for path in ("/", "/js/main.js", "/api/stats", "/?token=wrong", "/?token=", "/?token=%C3%A9"):
        assert client.get(path).status_code == 401
    assert client.get("/api/stats", headers={"Authorization": "Bearer secret"}).status_code == 200
    welcome = client.get("/?token=secret", follow_redirects=False)
    assert welcome.headers["location"] == "/"
    assert "httponly" in welcome.headers["set-cookie"].lower()
    assert client.get("/api/stats").status_code == 200


def test_only_an_address_beyond_loopback_gets_a_token(monkeypatch, tmp_path):
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in ("127.0.0.1", "192.0.2.7", ("fe80::1", 0, 2))])
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: [adapter])
    assert server.plan_access("localhost", "127.0.0.1", tmp_path) == (Access(LOOPBACK_NAMES), ["127.0.0.1"])
    access, hosts = server.plan_access("0.0.0.0", "0.0.0.0", tmp_path)
    assert hosts == ["127.0.0.1", "192.0.2.7"]
    assert "192.0.2.7" in access.names
    assert len(access.token) >= 16
    assert server.plan_access("192.0.2.7", "192.0.2.7", tmp_path / "another home")[0].token not in (None, access.token)


@pytest.mark.parametrize("path", ["/js/%2e%2e/%2e%2e/app.py", "/app.py", "/js/", "/docs", "/openapi.json"])
def test_only_the_pages_own_files_are_served(client, path):
    assert client.get(path).status_code == 404


def test_the_page_may_load_nothing_from_outside(client):
    policy = client.get("/").headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_oversized_bodies_are_refused_with_or_without_a_length(client):
    assert client.post("/api/position", content=b" " * (MAX_REQUEST_BYTES + 1)).status_code == 413
    assert client.post("/api/position", content=iter([b" " * MAX_REQUEST_BYTES, b" "])).status_code == 413
    refusal = client.post("/api/review", content=b" " * (2 * MAX_BYTES))
    assert (refusal.status_code, "5,000 kB" in refusal.json()["error"]) == (413, True)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"samples": MAX_SAMPLES + 1}, "samples"),
        ({"scroe": [1, 2]}, "scroe"),
        ({"seat": 5}, "seat"),
        ({"upcard": "JH"}, "both the up-card"),
        ({"hand": ["JH"]}, "five cards"),
        ({"score": [10, 0]}, "already won"),
        ({"rules": "joker, notrump"}, "cannot go together"),
        ({"actions": ["hearts"]}, "round one"),
        ({"actions": ["jump"]}, "not a bid or a card"),
        ({"played": "AS"}, "not legal"),
        ({"played": "jump"}, "played"),
        ({"hand": "JH"}, "hand"),
        ({"hand": [[]] * 5}, "hand"),
        ({"score": [1]}, "score"),
        ({"samples": 2.5}, "samples"),
        ({"upcard": None}, "upcard"),
        ({"table": "partner sleepy"}, "sleepy"),
    ],
)
def test_a_bad_request_is_explained(client, change, words):
    refusal = client.post("/api/analyze", json=SETUP | change)
    assert refusal.status_code == 400
    assert words in refusal.json()["error"]


@pytest.mark.parametrize("body", [b"[" * 50_000, b"{", b"\xff", b'{"hand": ["\\ud800"], "upcard": "TH"}'])
def test_broken_json_is_refused(client, body):
    refusal = client.post("/api/position", content=body, headers={"Content-Type": "application/json"})
    assert refusal.status_code == 400
    assert refusal.json()["error"]


@pytest.mark.parametrize("text", ["hand: JS JC 9S AH TD", "upcard: QD", "hand: JS JC 9S AH TD\nupcard: QD", "seat: 1"])
def test_no_error_in_the_page_speaks_of_flags(client, text):
    error = client.post("/api/hand-file", json={"text": text}).json()["error"]
    assert not re.search(r"flag|--\w", error)


def test_a_busy_port_gets_a_clear_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(cli, ["serve", "--port", str(port), "--no-browser"])
    assert result.exit_code == 2
    assert f"Port {port} is in use" in result.stderr
    assert "--port" in result.stderr
