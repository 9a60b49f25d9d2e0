"""An OpenSSH server of the tests' own, on loopback, behind a relay that can break connections."""

import getpass
import os
import select
import shutil
import socket
import socketserver
import subprocess
import threading
from pathlib import Path

from timetiles_dagster_tests.support.servers import free_port, is_listening, require, wait_until


def new_key(path):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return path.with_suffix(".pub").read_text()


class SshServer(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, folder):
        sshd = require(shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin"), "OpenSSH")
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port, self.real_port = self.server_address[1], free_port()
        self.folder, self.outgoing = folder, folder / "outgoing"
        self.outgoing.mkdir(parents=True)
        self.cut_after_bytes = []
        """For the next connections, one each."""
        self.trust(new_key(folder / "host"))
        new_key(folder / "user")
        if os.geteuid() == 0:
            Path("/run/sshd").mkdir(exist_ok=True)
        options = {
            "ListenAddress": f"127.0.0.1:{self.real_port}",
            "HostKey": folder / "host",
            "AuthorizedKeysFile": folder / "user.pub",
            "PidFile": "none",
            "StrictModes": "no",
            "Subsystem": "sftp internal-sftp",
        }
        (folder / "config").write_text("".join(f"{k} {v}\n" for k, v in options.items()))
        self._sshd = subprocess.Popen([sshd, "-D", "-f", folder / "config", "-E", folder / "log"])
        wait_until(lambda: is_listening(self.real_port))
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self._sshd.terminate()
        self._sshd.wait()
        super().__exit__(*error)

    def trust(self, public_key):
        (self.folder / "known_hosts").write_text(f"[127.0.0.1]:{self.port} {public_key}")

    def source(self, **settings):
        return {
            "type": "sftp",
            "dataset": "things",
            "host": "127.0.0.1",
            "port": self.port,
            "username": getpass.getuser(),
            "key_file": str(self.folder / "user"),
            "known_hosts": str(self.folder / "known_hosts"),
            "path": str(self.outgoing),
            "settle_time": 0,
        } | settings


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        left = self.server.cut_after_bytes.pop(0) if self.server.cut_after_bytes else float("inf")
        with socket.create_connection(("127.0.0.1", self.server.real_port)) as sshd:
            other = {sshd: self.request, self.request: sshd}
            while left > 0:
                [ready, *_], _, _ = select.select(list(other), [], [])
                try:
                    if not (data := ready.recv(65536)):
                        return
                    other[ready].sendall(data)
                except OSError:
                    return
                left -= len(data)
