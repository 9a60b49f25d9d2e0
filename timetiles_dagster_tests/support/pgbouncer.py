"""PgBouncer on loopback, in front of the tests' PostgreSQL."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from timetiles_dagster_tests.support.servers import free_port, is_listening, require, wait_until


@contextmanager
def pgbouncer(postgres, url, **options):
    """Gives the URL of the same database through the pooler."""
    program = require(
        shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin"), "PgBouncer"
    )
    port = free_port()
    options |= {
        "listen_addr": "127.0.0.1",
        "listen_port": port,
        "auth_type": "any",
        "unix_socket_dir": "",
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        (config := Path(folder, "pgbouncer.ini")).write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=tester\n[pgbouncer]\n"
            + "".join(f"{name} = {value}\n" for name, value in options.items())
        )
        user = "nobody" if os.geteuid() == 0 else None
        with subprocess.Popen([program, "--quiet", config], user=user) as pooler:
            try:
                wait_until(lambda: is_listening(port))
                yield url.replace(f":{postgres.port}/", f":{port}/")
            finally:
                pooler.kill()
