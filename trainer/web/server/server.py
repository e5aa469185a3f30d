"""Running the server: its addresses, and who is let in."""

import ipaddress
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import ifaddr
import uvicorn

from solver.engine import Engine, default_engine
from trainer.api.context import Context
from trainer.storage import Progress
from trainer.web.server.app import create_app
from trainer.web.server.guards import LOOPBACK_NAMES, Access
from trainer.web.server.tokens import kept_token
from trainer.web.server.warm_up import WarmUp


class _Uvicorn(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, warm_up: WarmUp) -> None:
        super().__init__(config)
        self._warm_up = warm_up

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Ctrl-C should not have to wait for a review."""
        self._warm_up.stopping.set()
        await super().shutdown(sockets)


class Server:
    """Serves on a socket that is listening already, so its addresses work even before `run`."""

    def __init__(self, listener: socket.socket, host: str, progress: Progress, engine: Engine | None = None) -> None:
        engine = engine or default_engine()
        self._socket = listener
        self._warm_up = WarmUp(engine)
        bound, self.port = self._socket.getsockname()[:2]
        self.access, hosts = plan_access(host, bound, progress.folder)
        query = f"?token={self.access.token}" if self.access.token else ""
        self.addresses = [f"http://{f'[{each}]' if ':' in each else each}:{self.port}/{query}" for each in hosts]
        app = create_app(Context(progress, engine, self._warm_up.wait), self._warm_up, self.access)
        # No access log: it would hold the token.
        config = uvicorn.Config(
            app, log_level="warning", access_log=False, ws="none", proxy_headers=False, timeout_graceful_shutdown=10
        )
        self._uvicorn = _Uvicorn(config, self._warm_up)

    def run(self, notify: Callable[[str], None] = lambda _: None) -> None:
        """`notify` is told if the engine has to be compiled first."""
        self._warm_up.start(notify)
        with self._socket:
            self._uvicorn.run([self._socket])

    @contextmanager
    def in_background(self) -> Iterator[None]:
        thread = threading.Thread(target=self.run, name="server", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._uvicorn.should_exit = True
            thread.join()


def is_private(bound: str) -> bool:
    """Whether only this computer can reach the address, so that no token is needed."""
    return ipaddress.ip_address(bound).is_loopback


def plan_access(host: str, bound: str, folder: Path) -> tuple[Access, list[str]]:
    """Who is let in when `host` was bound as the IP address `bound`, and the hosts to print, our own first."""
    address = ipaddress.ip_address(bound)
    hosts, names = [bound], {host.strip("[]").lower()}
    if address.is_unspecified:
        hosts = ["127.0.0.1" if address.version == 4 else "::1", *_network_addresses(address.version)]
    if is_private(bound):
        return Access(LOOPBACK_NAMES | {*names, *hosts}), hosts
    machine = socket.gethostname().lower()
    names |= {machine, f"{machine}.local", *hosts}
    return Access(LOOPBACK_NAMES | names, kept_token(folder)), hosts


def _network_addresses(version: int) -> list[str]:
    found = (ip.ip if isinstance(ip.ip, str) else ip.ip[0] for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = map(ipaddress.ip_address, found)
    return [str(ip) for ip in addresses if ip.version == version and not (ip.is_loopback or ip.is_link_local)]
