import socket
import time
from typing import Annotated

import typer

from timetiles_dagster.domain.errors import UsageError

LOOPBACK = "127.0.0.1"


def up(port: Annotated[int, typer.Option(min=1, max=65535)] = 3000) -> None:
    """Start the Dagster UI and daemon on loopback, and watch the upload folder."""
    from filelock import FileLock, Timeout

    from timetiles_dagster.cli.supervisor import supervise
    from timetiles_dagster.orchestration.instance import WORKSPACE, open_instance
    from timetiles_dagster.orchestration.orphans import fail_orphans
    from timetiles_dagster.pipeline.project import Project

    with Project() as project:
        project.check_settings()
        lock = FileLock(project.home.locks / "up")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise UsageError(
                f"`timetiles up` is running for {project.home.root} already."
            ) from None
        _check_port(port)
        with open_instance(project) as instance:
            fail_orphans(project, instance, at_start=True)
    quiet = ["--workspace", str(WORKSPACE), "--log-level", "warning"]
    quiet += ["--code-server-log-level", "warning"]
    web = ["--host", LOOPBACK, "--port", str(port), "--dagster-log-level", "warning"]
    services = {
        "The daemon": ["dagster._daemon", "run", *quiet],
        "The UI": ["dagster_webserver", *quiet, *web],
    }
    greeting = (
        f"The Dagster UI is at http://{LOOPBACK}:{port}\n"
        f"Drop files into {project.home.uploads}\nPress Ctrl-C to stop."
    )
    supervise(project.home, services, (LOOPBACK, port), greeting)


def _check_port(port: int) -> None:
    # A server that is just shutting down gets a moment to let go of the port.
    for _ in range(10):
        try:
            socket.create_server((LOOPBACK, port)).close()
            return
        except OSError as error:
            problem = error.strerror
        time.sleep(0.3)
    raise UsageError(f"Cannot listen on port {port}: {problem}. Choose another with --port.")
