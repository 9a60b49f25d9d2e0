"""A PostgreSQL server on loopback, with its default, durable settings."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def server() -> Iterator[str]:
    """Gives its URL, without a database."""
    initdb = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    if not initdb:
        raise SystemExit("PostgreSQL is not installed. Install it, or pass --database sqlite.")
    user = "nobody" if os.geteuid() == 0 else None  # The server refuses to run as root.
    port, password = free_port(), secrets.token_hex()
    with tempfile.TemporaryDirectory(prefix="timetiles-bench-") as folder:

        def run(program: str, *args: str) -> None:
            command = [Path(initdb).with_name(program), "-D", "data", *args]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        if user:
            shutil.chown(folder, user)
        Path(folder, "password").write_text(password)
        run("initdb", "-U", "bench", "-A", "scram-sha-256", "--pwfile=password", "-E", "UTF8")
        run("pg_ctl", "start", "-w", "-l", "log", "-o", f"-p {port} -h 127.0.0.1 -k ''")
        try:
            yield f"postgresql://bench:{password}@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "stop", "-w", "-m", "immediate")
