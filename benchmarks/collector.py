"""The collector's latency at a steady rate of signed requests.

Each request is timed from when it was due, so a stall counts against all that wait behind it.
"""

import argparse
import asyncio
import base64
import hmac
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

KEY = b"benchmark key"
CONNECTIONS = 50


def request(number: int) -> bytes:
    body = b'{"date": "2024-03-01T12:00:00Z", "order": %d, "note": "%s"}' % (number, b"x" * 400)
    sent = int(time.time())
    signature = base64.b64encode(hmac.digest(KEY, b"m%d.%d.%s" % (number, sent, body), "sha256"))
    return (
        b"POST /hooks/shop HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\nwebhook-id: m%d\r\n"
        b"webhook-timestamp: %d\r\nwebhook-signature: v1,%s\r\n\r\n%s"
    ) % (len(body), number, sent, signature, body)


async def load(port: int, rate: int, seconds: int) -> list[float]:
    start, latencies = time.perf_counter() + 0.5, []

    async def send(numbers: range) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for number in numbers:
            due = start + number / rate
            await asyncio.sleep(due - time.perf_counter())
            writer.write(request(number))
            answer = await reader.readuntil(b"}")
            latencies.append(time.perf_counter() - due)
            assert answer.startswith(b"HTTP/1.1 202"), answer
        writer.close()

    await asyncio.gather(*(send(range(n, rate * seconds, CONNECTIONS)) for n in range(CONNECTIONS)))
    return latencies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rate", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=20)
    args = parser.parse_args()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as home:
        secret = base64.b64encode(KEY).decode()
        Path(home, "timetiles.yaml").write_text(
            f"sources: {{shop: {{type: webhook, secret: {secret}}}}}"
        )
        command = [sys.executable, "-m", "timetiles_dagster.cli", "collect", "--port", str(port)]
        with subprocess.Popen(command, env=os.environ | {"TIMETILES_HOME": home}) as collector:
            time.sleep(3)
            try:
                latencies = asyncio.run(load(port, args.rate, args.seconds))
            finally:
                collector.terminate()
        spooled = sum(path.read_bytes().count(b"\n") for path in Path(home, "spool/shop").iterdir())
    assert spooled == len(latencies)
    cuts = statistics.quantiles(latencies, n=100)
    figures = {"p50": cuts[49], "p99": cuts[98], "max": max(latencies)}
    print(f"{spooled:,} requests at {args.rate} a second:", end=" ")
    print(", ".join(f"{name} {1000 * value:.1f} ms" for name, value in figures.items()))


if __name__ == "__main__":
    main()
