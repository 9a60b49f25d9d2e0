"""The UI has no login, so a browser must not let another site's page use it."""

from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
NOTEBOOK_PATHS = ("notebook", "dagit/notebook")
"""There, a link could have any notebook on the disk run its scripts as a page of ours."""
FOREIGN_HOST = (
    "This address is not known to TimeTiles. If it is that of your proxy, "
    "put it into timetiles.yaml as `ui: {url: https://HOST}` and restart `timetiles up`."
)
FOREIGN_PAGE = (
    "Another site's page may not use the TimeTiles UI. If this is its own page behind a proxy, "
    "put that address into timetiles.yaml as `ui.url` and restart `timetiles up`."
)


class UiGuard:
    def __init__(self, app: ASGIApp, url: str | None) -> None:
        self._app, self._url = app, url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_unframed(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", []), (b"x-frame-options", b"DENY")]
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(HTTPConnection(scope))
        if refusal is None:
            await self._app(scope, receive, send_unframed)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse(refusal, 403)(scope, receive, send)

    def _refusal(self, request: HTTPConnection) -> str | None:
        headers, is_get = request.headers, request.scope.get("method") in ("GET", "HEAD")
        # Any site can point a name of its own at this machine, so the name must be ours.
        host, own = headers.get("host", "").lower(), [self._url]
        if _name(host) in LOOPBACK_NAMES:
            own.append(f"http://{host}")
        elif not (self._url and _name(host) == urlsplit(self._url).hostname):
            return FOREIGN_HOST
        if "origin" in headers and headers["origin"].lower() not in own:
            return FOREIGN_PAGE
        path = request.scope["path"].strip("/")
        if path in NOTEBOOK_PATHS:
            return "TimeTiles shows no notebooks."
        is_api = path == "graphql"
        # An image or a link sends no origin, and older browsers do not say where it stood.
        if (
            is_api
            and is_get
            and any("mutation" in q for q in request.query_params.getlist("query"))
        ):
            return "A mutation must be sent by POST."
        is_link = is_get and headers.get("sec-fetch-dest") == "document" and not is_api
        is_own = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        return None if is_own or is_link else FOREIGN_PAGE


def _name(host: str) -> str | None:
    try:
        return None if "@" in host else urlsplit(f"//{host}").hostname
    except ValueError:
        return None
