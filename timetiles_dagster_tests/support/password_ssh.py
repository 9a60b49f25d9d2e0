"""An SFTP server on loopback that takes a password. OpenSSH would need an account of the system."""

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
        with paramiko.Transport(self.request) as transport:
            transport.add_server_key(self.server.host_key)
            transport.set_subsystem_handler("sftp", paramiko.SFTPServer, _Files)
            transport.start_server(server=self)
            transport.join()

    def check_auth_password(self, username, password):
        is_right = (username, password) == (USERNAME, self.server.password)
        return paramiko.AUTH_SUCCESSFUL if is_right else paramiko.AUTH_FAILED

    def check_channel_request(self, kind, chanid):
        return paramiko.OPEN_SUCCEEDED


class _Files(paramiko.SFTPServerInterface):
    def list_folder(self, path):
        return list(map(self.stat, Path(path).iterdir()))

    def stat(self, path):
        return paramiko.SFTPAttributes.from_stat(Path(path).stat(), Path(path).name)

    def open(self, path, flags, attr):
        handle = paramiko.SFTPHandle(flags)
        handle.readfile = Path(path).open("rb")  # noqa: SIM115 (the handle closes it)
        return handle
