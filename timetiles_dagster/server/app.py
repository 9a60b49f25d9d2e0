"""Our own addresses. Every other request goes to Dagster."""

from collections.abc import Callable
from functools import partial
from urllib.parse import quote

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from timetiles_dagster.domain import addresses
from timetiles_dagster.orchestration.liveness import Instance
from timetiles_dagster.project import Project
from timetiles_dagster.server.documents import Documents, Kind, version_of
from timetiles_dagster.server.health import problems
from timetiles_dagster.server.metrics import metrics
from timetiles_dagster.settings.home import Home
from timetiles_dagster.store.connection.outages import in_words

OUR_FOLDER = "/timetiles/"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
HEADERS = {
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    # Without allow-same-origin, a page that quotes users' files is another site's to the UI.
    "Content-Security-Policy": "sandbox allow-scripts allow-forms allow-downloads allow-popups "
    "allow-popups-to-escape-sandbox",
}
UNFORESEEN = "That failed. The cause is in up.log, in the home folder."


def beside(ui: ASGIApp, home: Home, instance: Instance) -> ASGIApp:
    endpoints = _Endpoints(home, instance)
    routes = {
        addresses.REPORT: endpoints.report,
        addresses.REJECTED_ROWS: endpoints.rejected_rows,
        addresses.WEEKLY_REVIEW: endpoints.weekly_review,
        addresses.HEALTH: endpoints.health,
        addresses.METRICS: endpoints.metrics,
    }
    own = Starlette(
        routes=[Route(path, endpoint) for path, endpoint in routes.items()],
        exception_handlers={HTTPException: _refusal, Exception: _failure},
    )

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        is_own = scope["type"] == "http" and (
            scope["path"] in routes or scope["path"].startswith(OUR_FOLDER)
        )
        await (own if is_own else ui)(scope, receive, send)

    return app


class _Endpoints:
    """Starlette runs those that are not `async` in a thread, so none holds up the UI."""

    def __init__(self, home: Home, instance: Instance) -> None:
        self._home, self._instance = home, instance
        self._documents = Documents(home)

    async def report(self, request: Request) -> Response:
        page = await self._document(Kind.REPORT, request.path_params["dataset"])
        return Response(page, headers=HEADERS, media_type="text/html")

    async def rejected_rows(self, request: Request) -> Response:
        key = request.path_params["key"]
        book = await self._document(Kind.REJECTED_ROWS, key)
        saved_as = f"attachment; filename*=utf-8''{quote(key)}-rejected-rows.xlsx"
        return Response(book, headers=HEADERS | {"Content-Disposition": saved_as}, media_type=XLSX)

    def weekly_review(self, request: Request) -> Response:
        name = request.path_params["name"]
        # Chosen from a listing, so that no name leads anywhere else.
        for path in self._home.reviews.glob("*.xlsx"):
            if path.name == name and path.is_file():
                return FileResponse(path, headers=HEADERS, media_type=XLSX, filename=name)
        raise HTTPException(
            404,
            f'There is no weekly review "{name}". A purge deletes those that were written '
            "its files. The job weekly_review writes a new one.",
        )

    def health(self, _request: Request) -> Response:
        found = problems(self._home, self._instance)
        return JSONResponse({"ok": not found, "problems": found}, 503 if found else 200, HEADERS)

    def metrics(self, _request: Request) -> Response:
        text = self._read(partial(metrics, instance=self._instance))
        return Response(text, headers=HEADERS, media_type=CONTENT_TYPE_PLAIN_0_0_4)

    async def _document(self, kind: Kind, name: str) -> bytes:
        # Neither PostgreSQL nor a command line takes a NUL.
        name = name.replace("\0", "\ufffd")
        version = await run_in_threadpool(self._read, partial(version_of, kind, name))
        return await self._documents.get(kind, name, version)

    def _read(self, reader: Callable[[Project], bytes]) -> bytes:
        try:
            with Project(self._home) as project:
                return reader(project)
        except Exception as error:
            if words := in_words(error, self._home):
                raise HTTPException(503, words) from None
            raise


def _refusal(_request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return PlainTextResponse(error.detail, error.status_code, {**HEADERS, **(error.headers or {})})


def _failure(_request: Request, _error: Exception) -> Response:
    """The server logs the traceback."""
    return PlainTextResponse(UNFORESEEN, 500, HEADERS)
