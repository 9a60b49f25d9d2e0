"""What each kind of `auth` adds to a request."""

import base64
from collections.abc import Callable
from typing import NamedTuple

import httpx

from timetiles_dagster.domain.errors import SourceError
from timetiles_dagster.domain.secrets import keep_secret
from timetiles_dagster.settings.secrets import is_unmistakable
from timetiles_dagster.settings.web import ApiKey, Auth, Basic, Bearer, OAuth
from timetiles_dagster.sources.web.responses import successful, web_address

PostForm = Callable[[httpx.URL, dict[str, str], dict[str, str]], httpx.Response]


class Credentials(NamedTuple):
    headers: dict[str, str] = {}
    params: dict[str, str] = {}


def sign_in(auth: Auth | None, post_form: PostForm) -> Credentials:
    match auth:
        case ApiKey(param=str(name), key=key):
            return Credentials(params={name: key.get_secret_value()})
        case ApiKey(header=name, key=key):
            return Credentials({name: key.get_secret_value()})
        case Bearer(token=token):
            return Credentials({"Authorization": f"Bearer {token.get_secret_value()}"})
        case Basic(username=username, password=password):
            return Credentials(basic_header(username, password.get_secret_value()))
        case OAuth():
            return Credentials({"Authorization": f"Bearer {_access_token(auth, post_form)}"})
    return Credentials()


def basic_header(username: str, password: str) -> dict[str, str]:
    pair = base64.b64encode(f"{username}:{password}".encode()).decode()
    return {"Authorization": f"Basic {pair}"}


def _access_token(grant: OAuth, post_form: PostForm) -> str:
    form = {"grant_type": "client_credentials", **({"scope": grant.scope} if grant.scope else {})}
    secret, headers = grant.client_secret.get_secret_value(), {"Accept": "application/json"}
    if grant.send_as == "form":
        form |= {"client_id": grant.client_id, "client_secret": secret}
    else:
        headers |= basic_header(grant.client_id, secret)
    url = web_address(grant.token_url.get_secret_value())
    response = successful(post_form(url, form, headers))
    try:
        token = str(response.json()["access_token"])
    except (ValueError, LookupError, TypeError):
        raise SourceError(f"{url.host} gave no access token. Check `auth.token_url`.") from None
    keep_secret(filter(is_unmistakable, [token]))
    return token
