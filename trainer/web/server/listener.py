"""Taking a port, or saying why it cannot be had."""

import errno
import os
import socket

from solver.game.errors import InputError
from solver.notation.text import quote


def listen(host: str, port: int) -> socket.socket:
    name = host.strip("[]")
    listener = None
    try:
        # The protocol is named because asyncio turns off Nagle's delay only on sockets that say they are TCP.
        listener = socket.socket(socket.AF_INET6 if ":" in name else socket.AF_INET, proto=socket.IPPROTO_TCP)
        if os.name == "posix":  # on Windows this would let two servers share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((name or "127.0.0.1", port))
        listener.listen(128)
    except (OSError, TypeError, ValueError) as error:
        if listener:
            listener.close()
        another = f"Choose another with --port, such as --port {port + 1 if 1024 <= port < 65535 else 8024}."
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use, perhaps by another 'euchre serve'.", another) from None
        if code == errno.EACCES:
            raise InputError(f"You are not allowed to use port {port}.", another) from None
        raise InputError(
            f"{quote(host)} is not an address of this computer.",
            "Leave --host out, or use --host 0.0.0.0 to let in a phone on your network.",
        ) from None
    return listener
