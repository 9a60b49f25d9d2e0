import signal
import socket
import time
from contextlib import suppress
from typing import Annotated

import typer

from timetiles_dagster.cli.children import start_child, stop_child
from timetiles_dagster.domain.errors import UsageError

LOOPBACK = "127.0.0.1"
RESTART_SECONDS = 5


def up(port: Annotated[int, typer.Option(min=1, max=65535)] = 3000) -> None:
    """Start the Dagster UI and daemon on loopback, and watch the upload folder."""
    from filelock import FileLock, Timeout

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
    _supervise(services, port, greeting)


def _supervise(services: dict[str, list[str]], port: int, greeting: str) -> None:
    from timetiles_dagster.cli.output import errors, say

    for stop in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    runner = "timetiles_dagster.cli.service"
    children = {name: start_child(runner, *command) for name, command in services.items()}
    try:
        with suppress(KeyboardInterrupt):
            while True:
                time.sleep(0.5)
                if greeting and _answers(port):
                    say(greeting)
                    greeting = ""
                for name, child in children.items():
                    if child.poll() is not None:
                        say(f"{name} has stopped. Starting it again.", "yellow", errors)
                        time.sleep(RESTART_SECONDS)
                        children[name] = start_child(runner, *services[name])
    finally:
        for child in children.values():
            stop_child(child, patience=20)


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


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
