"""An access token by OAuth 2.0 (RFC 6749): the client credentials grant, or the password grant."""

from collections.abc import Callable, Collection
from typing import Any
from urllib.parse import quote_plus

import httpx

from timetiles_dagster.domain.errors import SourceError
from timetiles_dagster.domain.secrets import keep_secret, masked
from timetiles_dagster.settings.secrets import basic_pair, credentials_in, is_unmistakable
from timetiles_dagster.settings.web import OAuth
from timetiles_dagster.sources.web.responses import BusyError, RefusedError, successful, web_address

PostForm = Callable[[httpx.URL, dict[str, str], dict[str, str]], httpx.Response]

LONGEST_REASON = 300
ADVICE = {
    "invalid_client": "Check `auth.client_id`, `auth.client_secret` and `auth.send_as`.",
    "invalid_grant": "Check `auth.username` and `auth.password`.",
    "invalid_scope": "Check `auth.scope`.",
    "unauthorized_client": "Have this grant allowed for the client.",
    "unsupported_grant_type": "With `auth.username` it is the password grant, and else the "
    "client credentials grant.",
}


def access_token(grant: OAuth, post_form: PostForm) -> str:
    url, form, pairs = web_address(grant.token_url.get_secret_value()), _form(grant), _pairs(grant)
    for basic in [{"Authorization": f"Basic {pair}"} for pair in pairs] or [{}]:
        response = post_form(url, form, {"Accept": "application/json", **basic})
        said = _members(response)
        if said.get("error") != "invalid_client":
            break
    if response.is_success and (token := said.get("access_token")):
        keep_secret(filter(is_unmistakable, [str(token)]))
        return str(token)
    raise _refusal(response, said, [*credentials_in(grant), *pairs])


def _form(grant: OAuth) -> dict[str, str]:
    form = {
        "grant_type": "client_credentials" if grant.username is None else "password",
        "username": grant.username,
        "password": None if grant.password is None else grant.password.get_secret_value(),
        "scope": grant.scope or None,
    }
    if grant.client_secret is None:
        form["client_id"] = grant.client_id
    elif grant.send_as == "form":
        form["client_id"] = grant.client_id
        form["client_secret"] = grant.client_secret.get_secret_value()
    return {name: value for name, value in form.items() if value is not None}


def _pairs(grant: OAuth) -> list[str]:
    """The basic headers' values to try. The standard form-encodes them, but many servers don't."""
    if grant.client_id is None or grant.client_secret is None or grant.send_as == "form":
        return []
    both = grant.client_id, grant.client_secret.get_secret_value()
    return list(dict.fromkeys([basic_pair(*both), basic_pair(*map(quote_plus, both))]))


def _members(response: httpx.Response) -> dict[str, Any]:
    try:
        said = response.json()
    except (ValueError, RecursionError):
        return {}
    if not isinstance(said, dict):
        return {}
    # ArcGIS, among others, wraps its error in an object.
    return said["error"] if isinstance(said.get("error"), dict) else said


def _refusal(
    response: httpx.Response, said: dict[str, Any], secrets: Collection[str]
) -> SourceError:
    words = [said.get("error"), said.get("error_description") or said.get("message")]
    # Masked before it is cut, as half a secret would not be found.
    whole = masked(": ".join(each for each in words if each and isinstance(each, str)), secrets)
    legible = "".join(each if each.isprintable() else " " for each in whole[:LONGEST_REASON])
    reason = " ".join(legible.split()).rstrip(".")
    says = f" It says: {reason}." if reason else ""
    try:
        successful(response)
    except BusyError as busy:
        return BusyError(f"{busy}{says}", busy.retry_after, busy.status)
    except RefusedError:
        pass
    is_refused = reason or response.status_code in (400, 401, 403)
    advice = "Check the source's credentials." if is_refused else "Check `auth.token_url`."
    code = response.status_code
    status = "" if response.is_success else f" ({code} {httpx.codes.get_reason_phrase(code)})"
    return SourceError(
        f"{response.request.url.host} gave no access token{status}.{says} "
        + ADVICE.get(str(said.get("error")), advice)
    )
