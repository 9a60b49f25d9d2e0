"""Who may deliver, and how often."""

import base64
import hmac
import time
from collections.abc import Mapping

from timetiles_dagster.settings.sources import WebhookSource

TOLERANCE_SECONDS = 300


class Doorkeeper:
    def __init__(self, name: str, source: WebhookSource) -> None:
        self._is_public = source.public
        self._token = source.token.get_secret_value().encode() if source.token else None
        self._key = source.signing_key(name)

    def admits(self, headers: Mapping[str, str], body: bytes) -> bool:
        return self._is_public or self._has_token(headers) or self._is_signed(headers, body)

    def _has_token(self, headers: Mapping[str, str]) -> bool:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        if self._token is None or scheme.lower() != "bearer":
            return False
        return hmac.compare_digest(token.strip().encode("latin-1"), self._token)

    def _is_signed(self, headers: Mapping[str, str], body: bytes) -> bool:
        receipt, sent = headers.get("webhook-id"), headers.get("webhook-timestamp", "")
        if not (self._key and receipt and sent.isdecimal() and len(sent) < 20):
            return False
        if abs(time.time() - int(sent)) > TOLERANCE_SECONDS:
            return False
        signed = f"{receipt}.{sent}.".encode("latin-1") + body
        expected = b"v1," + base64.b64encode(hmac.digest(self._key, signed, "sha256"))
        offered = headers.get("webhook-signature", "").encode("latin-1").split()
        return any(hmac.compare_digest(signature, expected) for signature in offered)


class RateLimit:
    """A token bucket that holds one second's worth."""

    def __init__(self, per_second: int) -> None:
        self._rate = per_second
        self._tokens, self._filled_at = float(per_second), time.monotonic()

    def allows_one(self) -> bool:
        moment = time.monotonic()
        self._tokens = min(self._rate, self._tokens + (moment - self._filled_at) * self._rate)
        self._filled_at = moment
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
