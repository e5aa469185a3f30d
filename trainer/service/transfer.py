"""Exporting and importing progress."""

import base64

from solver.game.errors import InputError
from solver.notation.text import MAX_BYTES
from trainer.service.context import Context, Json
from trainer.service.fields import Fields
from trainer.training import merging, transfer
from trainer.wording import transfer as words


def export_progress(context: Context, _given: Json) -> Json:
    copy = transfer.take_copy(context.progress)
    content = base64.b64encode(transfer.pack(copy)).decode()
    return {"name": transfer.file_name(), "base64": content, "words": words.exported(**copy.counts)}


def import_progress(context: Context, given: Json) -> Json:
    content = Fields(given, "content").content("content")
    if len(content) > MAX_BYTES:
        cause = f"That file is over {MAX_BYTES // 10**6} MB, the most that the page takes."
        raise InputError(cause, "Check that it is your export. If so, use 'euchre progress --import' in a terminal.")
    merged = merging.merge(context.progress, transfer.unpack(content))
    return merged._asdict() | {"words": words.imported(*merged)}
