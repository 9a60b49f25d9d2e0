"""A clear refusal, in place of a server's traceback."""

import socket
import time

from timetiles_dagster.domain.errors import UsageError


def check_port(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # A server that is just shutting down gets a moment to let go of the port.
    for _ in range(10):
        try:
            socket.create_server((host, port), family=family).close()
            return
        except OSError as error:
            problem = str(error.strerror).partition(" (")[0]
        time.sleep(0.3)
    raise UsageError(f"Cannot listen on {host}:{port}: {problem}. Choose another port.")
