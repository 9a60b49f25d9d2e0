"""The database's own bulk load, in one transaction. Arguments: READY_ROWS DATABASE_URL."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

path, url = sys.argv[1:]
if url.startswith("sqlite"):
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as db, db:
        db.executescript("PRAGMA synchronous = FULL; PRAGMA cache_size = -131072")
        db.execute("ATTACH ? AS ready", (path,))
        db.execute("INSERT INTO main.events SELECT * FROM ready.events")
else:
    import psycopg2

    with closing(psycopg2.connect(url)) as db, db, Path(path).open("rb") as rows:
        db.cursor().copy_expert("COPY events FROM STDIN", rows, size=1 << 20)
