"""`euchre serve`."""

from contextlib import suppress
from typing import Annotated

import typer


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8024,
    host: Annotated[
        str, typer.Option(metavar="H", help="The address to listen on. 0.0.0.0 lets in a phone on your network.")
    ] = "127.0.0.1",
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Open the card table in a browser."""
    from trainer.web.listener import listen

    # The port is taken first, so that a busy one is reported without waiting for the server to load.
    listener = listen(host, port)

    import threading
    import webbrowser

    from trainer.progress import Progress
    from trainer.web.server import Server

    server = Server(listener, host, Progress())
    first, *others = server.addresses
    print(f"The card table is at {first}")
    for address in others:
        print(f"From a phone on this network: {address}")
    if server.access.token:
        print("Anyone with the whole address can use it, and it is not encrypted: keep it to a network that you trust.")
    print("Press Ctrl-C to stop.", flush=True)
    if not no_browser:
        # Some ways of opening a browser wait until it closes.
        threading.Thread(target=webbrowser.open, args=[first], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run(lambda message: print(message, flush=True))
