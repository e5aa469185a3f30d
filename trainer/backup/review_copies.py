"""Kept reviews in an export: each one's index and records. Its games are graded again when it is opened."""

import base64
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from datetime import datetime
from typing import Any, NamedTuple

from solver.game.errors import InputError
from solver.notation.words.table import parse_manner
from trainer.storage.database import Progress
from trainer.storage.reviews import ID, Index, ReviewStore, digest
from trainer.storage.rows import is_of_kind


class Review(NamedTuple):
    id: str
    listing: dict[str, Any]  # its `Index`
    records: list[str]  # in base64

    @property
    def is_sound(self) -> bool:
        """A record's digest becomes the name of its file."""
        index, _ = Index.from_dict(self.listing), list(map(base64.b64decode, self.records))
        datetime.fromisoformat(index.started), list(map(parse_manner, index.styles.values()))
        names = (source.record for source in index.sources.values())
        return bool(ID.fullmatch(self.id) and is_of_kind(index, Index) and re.fullmatch("[0-9a-f]*", "".join(names)))


def _identity(index: Index) -> str:
    return digest(json.dumps([index.started, sorted(source.record for source in index.sources.values())]).encode())


def copy_reviews(progress: Progress) -> list[Review]:
    store, reviews = ReviewStore(progress.reviews_folder), []
    for review, index in store.listed() if progress.reviews_folder.exists() else []:
        records = []
        for source in index.sources.values():
            with suppress(InputError):  # a file that could not be read was not kept
                records.append(base64.b64encode(store.record(review, source)).decode())
        reviews += [Review(review, asdict(replace(index, graded=[], graded_hands=0)), records)] * bool(records)
    return reviews


@contextmanager
def adding_reviews(progress: Progress, reviews: list[Review]) -> Iterator[int]:
    """Lends the number that were new or newly named, and undoes it all if the rest of the import fails."""
    store, added = ReviewStore(progress.reviews_folder), list[str]()
    kept = dict(store.listed() if reviews else [])
    known = {_identity(index): review for review, index in kept.items()}
    renamed: dict[str, Index] = {}
    try:
        for review in reviews:
            if (identity := _identity(index := Index.from_dict(review.listing))) in known:
                if (own := kept.get(known[identity])) and index.named > own.named and index.name != own.name:
                    renamed[known[identity]] = index
                continue
            # An evening's review has the same id on each device, whatever hands it has there.
            added.append(identity if review.id in (*kept, *added) else review.id)
            known[identity] = added[-1]
            for record in review.records:
                store.keep_record(added[-1], base64.b64decode(record))
            with store.editing(added[-1], index.started) as stored:
                vars(stored).update(vars(index), graded=[], graded_hands=0)
        yield len(added) + len(renamed)
    except BaseException:
        for name in added:
            store.remove(name)
        raise
    for name, index in renamed.items():
        with store.editing(name) as stored:
            stored.name, stored.named = index.name, index.named
