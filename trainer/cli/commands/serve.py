"""`euchre serve`."""

import io
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Annotated

import typer

from trainer.cli.streams import can_show
from trainer.storage import Progress
from trainer.web.server.listener import listen
from trainer.web.server.tokens import forget_token


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8024,
    host: Annotated[
        str, typer.Option(metavar="H", help="The address to listen on. 0.0.0.0 lets in a phone on your network.")
    ] = "127.0.0.1",
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    new_token: Annotated[
        bool, typer.Option("--new-token", help="Shut out every phone that has the old address.")
    ] = False,
) -> None:
    """Open the card table in a browser."""
    # The port is taken first, so that a busy one is reported without waiting for the server to load.
    listener = listen(host, port)

    from trainer.web.server.server import Server

    progress = Progress()
    if new_token:
        forget_token(progress.folder)
    server = Server(listener, host, progress)
    first, *others = server.addresses
    print(f"The card table is at {first}")
    for address in others:
        print(f"From a phone on this network: {address}")
    if server.access.token:
        _print_qr_code(others[0] if others else first)
        print("Anyone with the whole address can use it, and it is not encrypted: keep it to a network that you trust.")
        print("The address works after a restart too. To change it: euchre serve --new-token")
    print("Press Ctrl-C to stop.", flush=True)
    if not no_browser:
        # Some ways of opening a browser wait until it closes.
        threading.Thread(target=webbrowser.open, args=[first], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run(lambda message: print(message, flush=True))


def _print_qr_code(address: str) -> None:
    if not can_show("▀▄█"):
        return

    import segno

    drawing = io.StringIO()
    segno.make_qr(address, error="l").terminal(drawing, border=2, compact=True)
    # The blocks are the light squares, so a light terminal would show the code in negative.
    line = "\x1b[97;40m{}\x1b[0m" if sys.stdout.isatty() else "{}"
    print("Or point the phone's camera at this:", *map(line.format, drawing.getvalue().splitlines()), sep="\n")
