"""A webhook's delivery, as one line of the collector's spool. Received files keep this format."""

import base64
from datetime import UTC, datetime
from typing import Self
from uuid import uuid4

import msgspec

SIGNATURE = b'{"timetiles_delivery":1,'


class Delivery(msgspec.Struct, tag_field="timetiles_delivery", tag=1, omit_defaults=True):
    source: str
    id: str
    at: datetime
    id_is_senders: bool = False
    body: str = ""
    is_base64: bool = False
    """Set for a body that is not UTF-8."""

    @classmethod
    def of(cls, source: str, body: bytes, senders_id: str | None) -> Self:
        stamp = source, senders_id or uuid4().hex, datetime.now(UTC), bool(senders_id)
        try:
            return cls(*stamp, body.decode())
        except UnicodeDecodeError:
            return cls(*stamp, base64.b64encode(body).decode(), is_base64=True)

    def line(self) -> bytes:
        return msgspec.json.encode(self) + b"\n"


_decode = msgspec.json.Decoder(Delivery).decode


def read_delivery(line: bytes) -> Delivery | None:
    """The delivery on a line of the spool, or None if the line is damaged."""
    try:
        return _decode(line)
    except ValueError:
        return None
