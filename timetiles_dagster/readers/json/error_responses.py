"""A server's error or status, saved where its records were expected."""

import re

import msgspec

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.files.json_cells import Record
from timetiles_dagster.domain.secrets import masked

_STATUS_KEYS = """error errors message msg code status statuscode status_code success ok detail
    details reason type title instance path timestamp error_code error_description error_message
    documentation_url request_id requestid traceid fault data result results count total"""
_STATUS = set(_STATUS_KEYS.split())
_OF_EVENTS = {"title", "name", "date", "start", "lat", "latitude", "location", "geometry", "data"}
_PENDING = r'"(pending|queued|processing|running|in.?progress|exporting\w*|paging\w*)"'
_OUTRIGHT = ("error", "errors", "success", "ok")
_NO_ERROR = re.compile(
    r'"(0+|200|false|none|no|no errors?|ok|null|success\w*)"'
    r'|\{[^{]*"\w*(code|count)"\s*:\s*"?(0|200)\b',
    re.IGNORECASE,
)
_REFUSAL = "denied|unauthori|forbidden|quota|(rate|query).limit"
TROUBLE = re.compile(f"{_REFUSAL}|error|fail|invalid|expired|exceed|bad.request", re.IGNORECASE)
_FAILURES = {
    **dict.fromkeys(("error", "errors"), r'true|"[^"].*|\{\s*".*|\[\s*[^\s\]].*'),
    **dict.fromkeys(("success", "ok"), "false"),
    **dict.fromkeys(("status", "statuscode", "code"), r'"?(?:error|fail\w*|[45][0-9][0-9])"?'),
}


def refuse_error_response(top: Record) -> None:
    texts = _texts(top)
    has_nested = any(text.startswith(("[", "{")) for text in texts.values())
    if _failed(texts) or (texts.keys() <= _STATUS and not has_nested):
        raise BadInputError(
            "error_response",
            f"The file holds a server's error or status, and no records: {_excerpt(top)} "
            "Fetch it again.",
        )


def reported_failure(top: Record, *, has_records: bool) -> str | None:
    """What a server says went wrong. Beside records or in an event, only plain words count."""
    texts = _texts(top)
    keys = [key for key in _failed(texts) if key in _OUTRIGHT or texts.keys() <= _STATUS]
    if not has_records:
        keys += _failed(texts)
        keys += [
            key for key in texts if "error" in key and re.match(_FAILURES["error"], texts[key])
        ]
        keys += ["status"] * bool(TROUBLE.search(texts.get("status", "")))
        # Past the last page, a message may well call that page invalid.
        keys += ["message"] * bool(re.search(_REFUSAL, texts.get("message", ""), re.IGNORECASE))
    if all(_NO_ERROR.match(texts[key]) for key in keys):
        return None
    said = (*keys, "error", "message", "detail")
    return _excerpt({key: value for key, value in top.items() if key.casefold() in said}, 10_000)


def is_pending(top: Record) -> bool:
    """Whether it is the status of an export that is still being built."""
    texts = _texts(top)
    has_list = any(re.match(r"\[\s*[{\[]", text) for text in texts.values())
    is_task = not has_list and not texts.keys() & _OF_EVENTS
    return is_task and bool(re.fullmatch(_PENDING, texts.get("status", ""), re.IGNORECASE))


def _texts(top: Record) -> dict[str, str]:
    heads = ((key, bytes(memoryview(value)[:200])) for key, value in top.items())
    return {key.casefold(): head.decode(errors="ignore") for key, head in heads}


def _failed(texts: dict[str, str]) -> list[str]:
    return [
        key
        for key, pattern in _FAILURES.items()
        if re.fullmatch(pattern, texts.get(key, ""), re.IGNORECASE | re.DOTALL)
    ]


def _excerpt(top: Record, length: int = 200) -> str:
    """Its start, for a message. Masked before it is cut, as half a secret would not be found."""
    start = msgspec.json.encode({str(key): top[key] for key in top})[: length + 10_000].decode(
        errors="ignore"
    )
    return " ".join(masked(start)[:length].split())
