import base64
from urllib.parse import parse_qsl

import pytest

from timetiles_dagster.settings.loading import sound_settings
from timetiles_dagster_tests.support.web import Reply

PASSWORD, SECRET = "p&ss wörd+42", "s3cret/+value"
ACCOUNT = {"username": "ann@example.org", "password": PASSWORD}
CLIENT = {"client_id": "app", "client_secret": SECRET}


def basic(pair):
    return f"Basic {base64.b64encode(pair.encode()).decode()}"


@pytest.fixture
def sign_in(web, feed):
    def pull(token_reply, **auth):
        web.answer = lambda request: token_reply(request) if request.path == "/token" else Reply([])
        return feed(auth={"type": "oauth", "token_url": f"http://{web.address}/token", **auth})

    return pull


@pytest.mark.parametrize(
    ("client", "in_form", "header"),
    [
        (CLIENT, {}, basic(f"app:{SECRET}")),
        (CLIENT | {"send_as": "form"}, CLIENT, None),
        ({"client_id": "app", "scope": "a b"}, {"client_id": "app", "scope": "a b"}, None),
    ],
)
def test_the_password_grant_names_the_client_in_one_way(web, sign_in, client, in_form, header):
    assert sign_in(lambda _: Reply({"access_token": "t"}), **ACCOUNT, **client).error is None
    asked, fetched = web.requests
    assert dict(parse_qsl(asked.body.decode())) == {"grant_type": "password", **ACCOUNT, **in_form}
    assert asked.headers.get("authorization") == header
    assert fetched.headers["authorization"] == "Bearer t"


def test_a_server_that_decodes_the_clients_secret_gets_it_encoded(sign_in):
    def token(request):
        if request.headers["authorization"] == basic("app:s3cret%2F%2Bvalue"):
            return Reply({"access_token": "t"})
        return Reply({"error": "invalid_client"}, 401)

    assert sign_in(token, **CLIENT).error is None


@pytest.mark.parametrize("status", [400, 200])
def test_a_refusal_gives_the_servers_reason_once_and_no_secret(sqlite_home, web, sign_in, status):
    def token(request):
        echo = f"Account locked.\n{request.body.decode()} {request.headers['authorization']}"
        return Reply({"error": "invalid_grant", "error_description": echo}, status)

    error = sign_in(token, **ACCOUNT, **CLIENT).error
    assert "It says: invalid_grant: Account locked." in error and "`auth.password`" in error
    assert "password=*** Basic ***" in error and error in sqlite_home.alert_texts()
    assert len(web.requests) == 1
    assert b"rd%2B42" not in sqlite_home.all_that_is_kept()


@pytest.mark.parametrize(
    ("reply", "words", "requests"),
    [
        (Reply(b"<html>", 404), "(404 Not Found). Check `auth.token_url`", 1),
        (Reply({"access_token": None}), "gave no access token", 1),
        (Reply({"error": "temporarily_unavailable"}, 503), "says: temporarily_unavailable", 4),
    ],
)
def test_any_other_answer_of_the_token_url_is_put_in_words(web, sign_in, reply, words, requests):
    assert words in sign_in(lambda _: reply, **ACCOUNT).error
    assert len(web.requests) == requests


@pytest.mark.parametrize("keys", ["username: a", "client_id: a", "client_secret: a"])
def test_half_a_grant_is_a_mistake(tmp_path, keys):
    auth = f"{{type: oauth, token_url: t, {keys}}}"
    text = f"sources:\n  a:\n    type: url\n    url: u\n    auth: {auth}"
    (path := tmp_path / "timetiles.yaml").write_text(text)
    [mistake] = sound_settings(path).mistakes
    assert "line 5: sources.a.auth: " in mistake.text
