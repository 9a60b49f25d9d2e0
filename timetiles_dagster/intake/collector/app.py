"""`POST /hooks/SOURCE`. A payload is looked into later, in its Dagster run."""

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from timetiles_dagster.domain.arrivals.deliveries import Delivery
from timetiles_dagster.intake.collector.guards import Doorkeeper, RateLimit
from timetiles_dagster.intake.collector.writer import Writer
from timetiles_dagster.settings.home import Home
from timetiles_dagster.settings.model import PLAIN_NAME, Settings
from timetiles_dagster.settings.sources import WebhookSource
from timetiles_dagster.sources.spool import DeliverySpool


class Hook:
    def __init__(self, home: Home, name: str, source: WebhookSource) -> None:
        self._name, self._max_bytes = name, source.max_bytes
        self._doorkeeper = Doorkeeper(name, source)
        self._limit = RateLimit(source.max_per_second)
        self._writer = Writer(DeliverySpool(home.spool / name), source.seal_bytes)

    async def receive(self, request: Request) -> Response:
        try:
            body = await self._body(request)
        except ClientDisconnect:
            return _refusal(400, "The request broke off.")
        if body is None:
            return _refusal(413, f"A payload may have {self._max_bytes:,} bytes at most.")
        if not self._doorkeeper.admits(request.headers, body):
            return _refusal(401, "The signature or token is wrong, missing or too old.")
        # Counted after the check, so that a stranger cannot use up the sender's share.
        if not self._limit.allows_one():
            return _refusal(429, "Too many requests.", retry_after=1)
        senders_id = request.headers.get("webhook-id") or request.headers.get("idempotency-key")
        delivery = Delivery.of(self._name, body, senders_id)
        if not await self._writer.write(delivery.line()):
            return _refusal(503, "The payload could not be stored.", retry_after=30)
        return JSONResponse(
            {"receipt_id": delivery.id, "received_at": delivery.at.isoformat()}, 202
        )

    async def _body(self, request: Request) -> bytes | None:
        if int(request.headers.get("content-length", 0)) > self._max_bytes:
            return None
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > self._max_bytes:
                return None
        return bytes(body)


def build_app(home: Home, settings: Settings) -> Starlette:
    sources = settings.usable_webhooks()
    hooks = {name: Hook(home, name, source) for name, source in sources.items()}
    routes = [
        Route(f"/hooks/{name}", hook.receive, methods=["POST"]) for name, hook in hooks.items()
    ]
    # A sender tries again after a 503, but may take a 404 as final.
    left_out = {str(each.part[1]) for each in settings.mistakes if each.part[0] == "sources"}
    routes += [
        Route(f"/hooks/{name}", lambda _: _refusal(503, "Not set up yet.", 300), methods=["POST"])
        for name in (settings.webhooks.keys() - sources)
        | set(filter(PLAIN_NAME.fullmatch, left_out))
    ]
    return Starlette(routes=[*routes, Route("/health", lambda _: JSONResponse({"ok": True}))])


def _refusal(status: int, text: str, retry_after: int | None = None) -> Response:
    headers = {"Retry-After": str(retry_after)} if retry_after else None
    return JSONResponse({"error": text}, status, headers)
