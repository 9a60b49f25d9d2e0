"""A server's error or status, saved where its records were expected."""

import re

import msgspec

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.readers.typed.json_texts import Record

_STATUS_KEYS = """error errors message msg code status statuscode status_code success ok detail
    details reason type title instance path timestamp error_code error_description error_message
    documentation_url request_id requestid traceid fault data result results count total"""
_STATUS = set(_STATUS_KEYS.split())
_FAILURES = {
    **dict.fromkeys(("error", "errors"), r'true|"[^"].*|\{\s*".*|\[\s*[^\s\]].*'),
    **dict.fromkeys(("success", "ok"), "false"),
    **dict.fromkeys(("status", "statuscode", "code"), r'"?(?:error|fail\w*|[45][0-9][0-9])"?'),
}


def refuse_error_response(top: Record) -> None:
    texts = {
        key.casefold(): bytes(value)[:200].decode(errors="ignore") for key, value in top.items()
    }
    failed = any(
        re.fullmatch(pattern, texts.get(key, ""), re.IGNORECASE | re.DOTALL)
        for key, pattern in _FAILURES.items()
    )
    has_nested = any(text.startswith(("[", "{")) for text in texts.values())
    if failed or (texts.keys() <= _STATUS and not has_nested):
        said = " ".join(msgspec.json.encode(top)[:200].decode(errors="ignore").split())
        raise BadInputError(
            "error_response",
            f"The file holds a server's error or status, and no records: {said} Fetch it again.",
        )
