"""Running the server: its addresses, and who is let in."""

import ipaddress
import secrets
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import ifaddr
import uvicorn

from trainer.progress import Progress
from trainer.web.app import create_app
from trainer.web.guards import LOOPBACK_NAMES, Access
from trainer.web.services import Services


class _Uvicorn(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, services: Services) -> None:
        super().__init__(config)
        self._services = services

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Ctrl-C should not have to wait for a review."""
        self._services.engine.stopping.set()
        await super().shutdown(sockets)


class Server:
    """Serves on a socket that is listening already, so its addresses work even before `run`."""

    def __init__(self, listener: socket.socket, host: str, progress: Progress) -> None:
        self._socket = listener
        self._services = Services(progress)
        bound, self.port = self._socket.getsockname()[:2]
        self.access, hosts = plan_access(host, bound)
        query = f"?token={self.access.token}" if self.access.token else ""
        self.addresses = [f"http://{f'[{each}]' if ':' in each else each}:{self.port}/{query}" for each in hosts]
        app = create_app(self._services, self.access)
        # No access log: it would hold the token.
        config = uvicorn.Config(
            app, log_level="warning", access_log=False, ws="none", proxy_headers=False, timeout_graceful_shutdown=10
        )
        self._uvicorn = _Uvicorn(config, self._services)

    def run(self, notify: Callable[[str], None] = lambda _: None) -> None:
        """`notify` is told if the engine has to be compiled first."""
        self._services.engine.start(notify)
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


def plan_access(host: str, bound: str) -> tuple[Access, list[str]]:
    """Who is let in when `host` was bound as the IP address `bound`, and the hosts to print, our own first."""
    address = ipaddress.ip_address(bound)
    hosts, names = [bound], {host.strip("[]").lower()}
    if address.is_unspecified:
        hosts = ["127.0.0.1" if address.version == 4 else "::1", *_network_addresses(address.version)]
    if address.is_loopback:
        return Access(LOOPBACK_NAMES | {*names, *hosts}), hosts
    machine = socket.gethostname().lower()
    names |= {machine, f"{machine}.local", *hosts}
    return Access(LOOPBACK_NAMES | names, secrets.token_urlsafe(12)), hosts


def _network_addresses(version: int) -> list[str]:
    found = (ip.ip if isinstance(ip.ip, str) else ip.ip[0] for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = map(ipaddress.ip_address, found)
    return [str(ip) for ip in addresses if ip.version == version and not (ip.is_loopback or ip.is_link_local)]
