"""The `euchre` command. Each command is a thin front on the library, in a file of its own name."""

INTERRUPTED = 130


def main() -> None:
    try:
        from trainer.cli.app import app
        from trainer.cli.streams import prepare_streams

        prepare_streams()
        app(prog_name="euchre")
    except KeyboardInterrupt:  # while loading; once a command runs, `app` sees to it
        raise SystemExit(INTERRUPTED) from None
