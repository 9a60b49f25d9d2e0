"""What the change feed knows beyond `events`: the ids that were deleted, and when.

An id may be a cell of a file that is purged, yet consumers must still learn to delete it. So a
purge encrypts those ids, and then replaces the dataset's key by its hash. A cursor holds the key of
its day, from which all later keys follow. The database can no longer read the ids; the cursor can.
"""

import hashlib
import io
import os
import re
from itertools import accumulate
from typing import Any, NamedTuple, Self

import polars as pl
import sqlalchemy as sa
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from timetiles_dagster.store.connection.bulk import bulk, having_ids
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.datasets import Dataset, Datasets
from timetiles_dagster.store.tables import deleted_events, events, sealed_deletions

DELETIONS = pl.Schema({"id": pl.String, "revision": pl.Int64})
_NONCE_BYTES = 12

gone, sealed = deleted_events.c, sealed_deletions.c


class Cursor(NamedTuple):
    revision: int
    key: str

    @classmethod
    def parse(cls, text: str) -> Self | None:
        found = re.fullmatch(r"([0-9]{12,18})-([0-9a-f]{32})", text.strip())
        return cls(int(found[1]), found[2]) if found else None


def cursor_text(revision: pl.Expr, key: pl.Expr) -> pl.Expr:
    return pl.format("{}-{}", revision.cast(pl.String).str.zfill(12), key)


def count_changes(db: Database, dataset_id: int, after: int) -> dict[str, int]:
    """How many of each kind the feed has after this revision."""
    query = """
        SELECT change, count(*) FROM event_changes
        WHERE dataset_id = :dataset AND revision > :after GROUP BY change
    """
    return dict(map(tuple, db.execute(sa.text(query), {"dataset": dataset_id, "after": after})))


class Deletions:
    """Whoever writes holds the dataset's lock and a transaction."""

    def __init__(self, db: Database, dataset_id: int) -> None:
        self._db, self._dataset_id = db, dataset_id

    def add(self, ids: pl.Series, revisions_after: int) -> None:
        if len(ids):
            own = having_ids(self._dataset_id)
            bulk(self._db).execute_with_ids(f"DELETE FROM deleted_events WHERE {own}", ids)
            rows = ids.sort().to_frame("id").with_row_index("revision")
            rows = rows.with_columns(pl.col("revision").cast(pl.Int64) + revisions_after + 1)
            bulk(self._db).insert(deleted_events.name, rows, {"dataset_id": self._dataset_id})

    def after(self, cursor: Cursor, dataset: Dataset) -> pl.DataFrame | None:
        """Oldest first. None if the cursor is not of this dataset as it is now."""
        revisions = self._db.execute(self._sealed(sealed.revision).order_by(sealed.revision)).all()
        keys = list(accumulate(revisions, lambda key, _: _next_key(key), initial=cursor.key))
        if dataset.feed_key not in keys or cursor.revision > dataset.revision:
            return None
        found = [self.since(cursor.revision)]
        purges = keys.index(dataset.feed_key)
        for key, (revision,) in zip(keys, revisions[len(revisions) - purges :], strict=False):
            if revision > cursor.revision:
                box = self._db.execute(self._sealed(sealed.sealed).filter_by(revision=revision))
                found.append(_opened(box.scalar_one(), key))
        return pl.concat(found).filter(pl.col("revision") > cursor.revision).sort("revision")

    def seal(self) -> None:
        datasets, ids = Datasets(self._db), self.since(0)
        self._db.execute(deleted_events.delete().filter_by(dataset_id=self._dataset_id))
        if ids.height:
            key, nonce = datasets.get(self._dataset_id).feed_key, os.urandom(_NONCE_BYTES)
            text = io.BytesIO()
            ids.write_parquet(text)
            box = nonce + AESGCM(bytes.fromhex(key)).encrypt(nonce, text.getvalue(), None)
            row = {"dataset_id": self._dataset_id, "revision": ids["revision"].max(), "sealed": box}
            self._db.execute(sealed_deletions.insert().values(row))
            datasets.update(self._dataset_id, feed_key=_next_key(key))

    def since(self, after: int) -> pl.DataFrame:
        """The deletions after this revision, without those that a purge has sealed."""
        is_back = sa.exists().where(events.c.dataset_id == gone.dataset_id, events.c.id == gone.id)
        query = sa.select(gone.id, gone.revision).filter_by(dataset_id=self._dataset_id)
        rows = self._db.execute(query.where(gone.revision > after, ~is_back))
        return pl.DataFrame(list(map(tuple, rows)), DELETIONS, orient="row")

    def _sealed(self, column: sa.ColumnElement[Any]) -> sa.Select[Any]:
        return sa.select(column).where(sealed.dataset_id == self._dataset_id)


def _opened(box: bytes, key: str) -> pl.DataFrame:
    nonce, text = box[:_NONCE_BYTES], box[_NONCE_BYTES:]
    return pl.read_parquet(io.BytesIO(AESGCM(bytes.fromhex(key)).decrypt(nonce, text, None)))


def _next_key(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[: len(key)]
