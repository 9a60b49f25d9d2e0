"""An SFTP server on loopback that takes a password, and has the quirks of vendors' servers.

OpenSSH would need an account of the system.
"""

import os
import socketserver
import threading
from pathlib import Path

import paramiko

USERNAME = "drop"


class PasswordSshServer(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, folder, password):
        super().__init__(("127.0.0.1", 0), _Session)
        self.password, self.host_key = password, paramiko.ECDSAKey.generate()
        self.port, self.outgoing = self.server_address[1], folder / "outgoing"
        self.outgoing.mkdir(parents=True)
        self.steps, self.user_key, self.passwords_seen = ["password"], None, []
        """The ways to sign in that it wants, in order."""
        self.shown_mode = lambda mode: mode
        self.touches, self.longest_reply, self.offsets_read = False, 2**20, []
        self.withdraws = None
        """When a file goes: on "close", or with the byte of this number."""
        self.known_hosts = folder / "known_hosts"
        key = f"{self.host_key.get_name()} {self.host_key.get_base64()}"
        self.known_hosts.write_text(f"[127.0.0.1]:{self.port} {key}\n")
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        super().__exit__(*error)

    def source(self, password):
        return {
            "type": "sftp",
            "dataset": "things",
            "host": "127.0.0.1",
            "port": self.port,
            "username": USERNAME,
            "password": password,
            "known_hosts": str(self.known_hosts),
            "path": str(self.outgoing),
            "settle_time": 0,
        }


class _Session(socketserver.BaseRequestHandler, paramiko.ServerInterface):
    def handle(self):
        self.steps = list(self.server.steps)
        with paramiko.Transport(self.request) as transport:
            transport.add_server_key(self.server.host_key)
            transport.set_subsystem_handler("sftp", paramiko.SFTPServer, _Files, self.server)
            transport.start_server(server=self)
            transport.join()

    def get_allowed_auths(self, username):
        return ",".join(self.steps[:1])

    def check_auth_password(self, username, password):
        self.server.passwords_seen.append(password)
        return self._step("password", (username, password) == (USERNAME, self.server.password))

    def check_auth_publickey(self, username, key):
        return self._step("publickey", key.get_base64() == self.server.user_key)

    def _step(self, way, is_right):
        if not is_right or way != self.steps[0]:
            return paramiko.AUTH_FAILED
        del self.steps[0]
        return paramiko.AUTH_PARTIALLY_SUCCESSFUL if self.steps else paramiko.AUTH_SUCCESSFUL

    def check_channel_request(self, kind, chanid):
        return paramiko.OPEN_SUCCEEDED


class _Files(paramiko.SFTPServerInterface):
    def __init__(self, session, server):
        self.server = server

    def list_folder(self, path):
        return (
            list(map(self.stat, Path(path).iterdir()))
            if Path(path).is_dir()
            else paramiko.SFTP_FAILURE
        )

    def stat(self, path):
        if not Path(path).exists():
            return paramiko.SFTP_NO_SUCH_FILE
        attributes = paramiko.SFTPAttributes.from_stat(Path(path).stat(), Path(path).name)
        attributes.st_mode = self.server.shown_mode(attributes.st_mode)
        return attributes

    def open(self, path, flags, attr):
        if Path(path).name.startswith("locked"):
            return paramiko.SFTP_FAILURE
        if self.server.touches:
            os.utime(path, (Path(path).stat().st_mtime + 1,) * 2)
        return _Handle(Path(path), self.server)


class _Handle(paramiko.SFTPHandle):
    def __init__(self, path, server):
        super().__init__()
        self.path, self.server, self.content = path, server, path.read_bytes()
        self.withdraws = server.withdraws

    def read(self, offset, length):
        if not self.path.exists():
            return paramiko.SFTP_NO_SUCH_FILE
        self.server.offsets_read.append(offset)
        length = min(length, self.server.longest_reply)
        if isinstance(self.withdraws, int) and offset + length >= self.withdraws:
            self.path.unlink()
        return self.content[offset : offset + length]

    def close(self):
        if self.withdraws == "close":
            self.path.unlink()
