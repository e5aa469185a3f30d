"""Exporting and importing progress."""

import base64

from trainer.api.context import Context, Json
from trainer.api.fields import Fields
from trainer.backup import merging, transfer
from trainer.wording import transfer as words


def export_progress(context: Context, _given: Json) -> Json:
    copy = transfer.take_copy(context.progress)
    content = base64.b64encode(transfer.pack(copy)).decode()
    return {"name": transfer.file_name(), "base64": content, "words": words.exported(copy.counts)}


def import_progress(context: Context, given: Json) -> Json:
    merged = merging.merge(context.progress, transfer.unpack(Fields(given, "content").content("content")))
    return merged._asdict() | {"words": words.imported(merged._asdict())}
