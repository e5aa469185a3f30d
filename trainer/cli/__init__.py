"""The `euchre` command. Each command is a file in `commands`, and `render` draws for them."""

import gc
import os


def main() -> None:
    # The matrices are tiny, and numpy's own threads would only spin on the cores that the engine needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Nearly all that is made while loading is kept, so looking through it for rubbish is a tenth of a short command.
    gc.set_threshold(50_000)
    try:
        from trainer.cli.app import app
        from trainer.cli.streams import prepare_streams

        prepare_streams()
        app(prog_name="euchre")
    except KeyboardInterrupt:  # while loading; once a command runs, `app` sees to it
        from trainer.cli.streams import INTERRUPTED

        raise SystemExit(INTERRUPTED) from None
    finally:
        gc.freeze()
