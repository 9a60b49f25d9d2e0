"""The columns that a webhook's records are stamped with."""

RECEIPT_ID = "_receipt_id"
RECEIVED_AT = "_received_at"
PAYLOAD = ("_receipt", "payload")
"""A refused payload is shown under this path, which is no part of any event."""
INVALID_PAYLOAD = "invalid_payload"
