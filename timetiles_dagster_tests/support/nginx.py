"""The proxy of docs/deployment.md, on loopback."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from timetiles_dagster_tests.support.servers import is_listening, require, wait_until

DOCS = Path(__file__).parents[2] / "docs/deployment.md"
NAME = "timetiles.example.org"
LOGIN = {"username": "ada", "password": "sesame"}
SCRATCH = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def documented_proxy(folder, port, ui_port):
    program = require(shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin"), "nginx")
    folder.mkdir()
    pair = ["-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem"]
    make = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", f"/CN={NAME}"]
    subprocess.run([*make, *pair], check=True, capture_output=True)
    (folder / "timetiles.htpasswd").write_text("{username}:{{PLAIN}}{password}\n".format(**LOGIN))
    [recipe] = re.findall("```nginx\n(.*?)```", DOCS.read_text(), re.S)
    recipe = re.sub("/etc/(timetiles/tls|nginx)", str(folder), recipe)
    recipe = recipe.replace(":3000", f":{ui_port}").replace(
        "listen 443", f"listen 127.0.0.1:{port}"
    )
    scratch = "".join(f"{kind}_temp_path {folder / kind};" for kind in SCRATCH)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log off; {scratch}\n{recipe} }}"
    )
    with subprocess.Popen([program, "-e", "stderr", "-c", folder / "nginx.conf"]) as proxy:
        try:
            wait_until(lambda: is_listening(port) or proxy.poll() is not None)
            yield
        finally:
            proxy.kill()
