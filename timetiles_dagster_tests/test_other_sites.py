"""With `timetiles up` running, another site's page in the same browser gets nowhere."""

import json
from urllib.parse import urlencode

import httpx
import pytest
from playwright.sync_api import expect

from timetiles_dagster_tests.support import nginx
from timetiles_dagster_tests.support.browser import keep_screenshot, open_page
from timetiles_dagster_tests.support.servers import free_port, wait_until
from timetiles_dagster_tests.support.web import Reply

pytestmark = pytest.mark.slow

EVERY_WAY = """async ([ui, query]) => {
    const address = `${ui}/graphql?${new URLSearchParams({query})}`;
    const shown = (tag, fields) => new Promise((done) => {
        const element = Object.assign(document.createElement(tag), fields);
        element.onload = element.onerror = done;
        document.body.append(element);
    });
    await shown("img", {src: address});
    await shown("img", {src: address, referrerPolicy: "no-referrer"});
    await shown("iframe", {name: "sink"});
    const form = document.createElement("form");
    Object.assign(form, {action: address, method: "post", target: "sink"});
    document.body.append(form);
    await new Promise((done) => { document.querySelector("iframe").onload = done; form.submit(); });
    const body = JSON.stringify({query});
    const plain = {"Content-Type": "text/plain;application/json"};
    for (const options of [
        {mode: "no-cors"},
        {mode: "no-cors", method: "POST", body, headers: plain},
        {method: "POST", body, headers: {"Content-Type": "application/json"}},
    ]) await fetch(address, {credentials: "include", ...options}).catch(() => {});
    return await new Promise((done) => {
        const socket = new WebSocket(`${ui.replace("http", "ws")}/graphql`, "graphql-ws");
        socket.onerror = () => done("refused");
        socket.onmessage = (message) => message.data.includes('"data"') && done("served");
        socket.onopen = () => {
            socket.send(JSON.stringify({type: "connection_init"}));
            socket.send(JSON.stringify({type: "start", id: "1", payload: {query}}));
        };
    });
}"""


def undoing(key):
    config = json.dumps(json.dumps({"ops": {"undo_form": {"config": {"file_key": key}}}}))
    job = 'repositoryLocationName: "timetiles", repositoryName: "__repository__", jobName: "undo"'
    params = f"{{selector: {{{job}}}, runConfigData: {config}}}"
    return f"mutation {{ launchRun(executionParams: {params}) {{ __typename }} }}"


def undo_runs(home):
    with home.instance() as instance:
        return [run for run in instance.get_runs() if run.job_name == "undo"]


def test_no_other_site_launches_anything_while_links_the_ui_and_the_proxy_work(sqlite_home, web):
    home, port = sqlite_home, free_port()
    proxied = f"https://{nginx.NAME}:{port}"
    home.configure(ui={"url": proxied})
    files = [home.write(f"date,n\n2024-03-01,{n}\n", f"things ({n}).csv") for n in range(3)]
    keys = [report["key"] for report in home.json("ingest", *files)["files"]]
    web.answer = lambda _: Reply(b"<body><a>Open</a>", headers={"Content-Type": "text/html"})
    with (
        home.up() as service,
        nginx.documented_proxy(home.folder / "nginx", port, service.port),
        open_page(ignore_https_errors=True, http_credentials=nginx.LOGIN) as page,
    ):
        direct = f"http://127.0.0.1:{service.port}"
        refuse_plain_requests(direct, undoing(keys[0]))
        for ui in (direct, proxied):
            page.goto(f"{ui}/server_info")
            for site in (web.address, f"other.example.org:{web.server_port}"):
                page.goto(f"http://{site}/")
                assert page.evaluate(EVERY_WAY, [ui, undoing(keys[0])]) == "refused"
        # A name of its own that it has pointed at this machine.
        assert page.goto(f"http://other.example.org:{service.port}/").status == 403
        assert page.evaluate(EVERY_WAY, [page.url.rstrip("/"), undoing(keys[0])]) == "refused"
        assert (undo_runs(home), len(home.events())) == ([], 3)

        for ui, key in zip((direct, proxied), keys, strict=False):
            page.goto(f"http://{web.address}/")
            undo_by_a_link(page, ui, key)
        # The very request that was refused works for a program.
        httpx.post(
            f"{direct}/graphql", json={"query": undoing(keys[2])}, trust_env=False, timeout=120
        )
        wait_until(lambda: not home.events())


def refuse_plain_requests(ui, mutation):
    def ask(method, query, **headers):
        options = {
            "params": {"query": query},
            "headers": headers,
            "trust_env": False,
            "timeout": 120,
        }
        return httpx.request(method, f"{ui}/graphql", **options)

    assert [
        ask("GET", mutation, origin="https://other.example.org").status_code,
        ask("GET", mutation).status_code,
        ask("POST", mutation, origin="null").status_code,
        ask("GET", "{version}", host="127.0.0.1.example.org").status_code,
        ask("GET", "{version}", host="localhost:1", origin="http://localhost:1").status_code,
    ] == [403, 403, 403, 403, 200]
    assert httpx.get(f"{ui}/notebook?path=a.ipynb", trust_env=False).status_code == 403
    assert "ui: {url:" in ask("GET", "{version}", host="other.example.org").text


def undo_by_a_link(page, ui, key):
    config = json.dumps({"ops": {"undo_form": {"config": {"file_key": key}}}})
    link = f"{ui}/locations/timetiles/jobs/undo/playground/setup?{urlencode({'config': config})}"
    page.evaluate("link => document.querySelector('a').href = link", link)
    page.get_by_text("Open").click()
    expect(page.get_by_text("No errors")).to_be_visible(timeout=90_000)
    page.get_by_role("button", name="Launch Run").click()
    # The run's log comes over the WebSocket.
    expect(page.get_by_text(f"Undid {key}.")).to_be_visible(timeout=90_000)
    keep_screenshot(page, "undone-by-a-link")
