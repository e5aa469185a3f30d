"""The `euchre` command. Each command is a file in `commands`, and `render` draws for them."""


def main() -> None:
    try:
        from trainer.cli.app import app
        from trainer.cli.streams import prepare_streams

        prepare_streams()
        app(prog_name="euchre")
    except KeyboardInterrupt:  # while loading; once a command runs, `app` sees to it
        from trainer.cli.streams import INTERRUPTED

        raise SystemExit(INTERRUPTED) from None
