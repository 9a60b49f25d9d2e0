"""What each kind of `auth` adds to a request."""

from typing import NamedTuple

from timetiles_dagster.settings.secrets import basic_pair
from timetiles_dagster.settings.web import ApiKey, Auth, Basic, Bearer, OAuth
from timetiles_dagster.sources.web.oauth import PostForm, access_token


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
            return Credentials({"Authorization": f"Bearer {access_token(auth, post_form)}"})
    return Credentials()


def basic_header(username: str, password: str) -> dict[str, str]:
    return {"Authorization": f"Basic {basic_pair(username, password)}"}
