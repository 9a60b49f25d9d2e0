"""The address of the database."""

from urllib.parse import unquote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.settings.home import Home

# Dagster's PostgreSQL storage works with this driver alone.
POSTGRESQL = "postgresql+psycopg2"


def database_url(home: Home) -> URL:
    if home.database_url is None:
        return URL.create("sqlite", database=str(home.sqlite_file))
    try:
        url = make_url(home.database_url)
    except (ArgumentError, ValueError):
        url = None
    # An @ in the host is the tail of a password, which an error message would then show.
    if not url or url.get_backend_name() not in ("postgresql", "postgres") or "@" in str(url.host):
        raise UsageError(
            "TIMETILES_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
            "with special characters percent-encoded. Unset it to use SQLite."
        )
    url = url.set(drivername=POSTGRESQL)
    if (host := unquote(url.host or "")).startswith("/"):
        # libpq's way to name a socket's folder, which SQLAlchemy would take for a host's name.
        url = url._replace(host=None).update_query_dict({"host": host})
    return url


def describe(url: URL) -> str:
    """Where the database is, without any secret."""
    if url.drivername != POSTGRESQL:
        return str(url.database)
    host = url.host or url.query.get("host") or "localhost"
    return f'PostgreSQL database "{url.database or ""}" at {host}:{url.port or 5432}'
