"""What is offered to an SSH server. A key's passphrase never is."""

import io
from contextlib import suppress
from pathlib import Path

import paramiko
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from paramiko.auth_strategy import AuthResult, AuthStrategy

from timetiles_dagster.domain.errors import SourceError
from timetiles_dagster.settings.sources import SftpSource


class Login(AuthStrategy):
    def __init__(self, source: SftpSource) -> None:
        super().__init__(paramiko.SSHConfig())
        self._source, self._key = source, None
        self._password = source.password.get_secret_value() if source.password else None
        if source.key_file:
            passphrase = source.passphrase and source.passphrase.get_secret_value()
            self._key, is_encrypted = _private_key(source.key_file, passphrase or self._password)
            if is_encrypted and not passphrase:
                self._password = None

    def authenticate(self, transport: paramiko.Transport) -> AuthResult:
        """Sign in. A password follows the key where the server asks for it, not for a refusal."""
        user, key, password = self._source.username, self._key, self._password
        wanted = [] if key else ["password"]
        with suppress(paramiko.AuthenticationException):
            if key:
                try:
                    wanted = transport.auth_publickey(user, key)
                except paramiko.BadAuthenticationType as other:
                    wanted = other.allowed_types
            if wanted and password and transport.auth_password(user, password) and key:
                transport.auth_publickey(user, key)
        if transport.is_authenticated():
            return AuthResult(self)
        if not transport.is_active():
            raise EOFError("The connection was closed during the login")
        advice = f"Check `username` and `{'password' if wanted else 'key_file'}`."
        if {"password", "keyboard-interactive"} & set(wanted) and not password:
            advice = "It asks for a password: set `password`, and `passphrase` for the key."
        raise SourceError(f'{self._source.host} refused the credentials of "{user}". {advice}')


def _private_key(path: Path, passphrase: str | None) -> tuple[paramiko.PKey, bool]:
    """The key, and whether it is encrypted."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise SourceError(f"Cannot read {path}: {error.strerror}. Check `key_file`.") from None
    is_encrypted = False
    try:
        key = _parse(content, None)
    except TypeError:
        if not passphrase:
            raise SourceError(f"{path} is encrypted. Give its `passphrase`.") from None
        key, is_encrypted = _parse(content, passphrase.encode()), True
    if key is None:
        raise SourceError(
            f"The passphrase does not open {path}. Check `passphrase`."
            if is_encrypted
            else f"There is no private key in {path}. Check `key_file`."
        )
    if (certificate := path.with_name(f"{path.name}-cert.pub")).exists():
        try:
            key.load_certificate(str(certificate))
        except (OSError, ValueError):
            raise SourceError(
                f"{certificate} cannot be read as a certificate of its key. Renew or remove it."
            ) from None
    return key, is_encrypted


def _parse(content: bytes, passphrase: bytes | None) -> paramiko.PKey | None:
    """The key in these bytes, if any. paramiko's own loaders read no PKCS#8."""
    is_openssh = b"OPENSSH PRIVATE KEY" in content
    load = serialization.load_ssh_private_key if is_openssh else serialization.load_pem_private_key
    with suppress(ValueError, UnsupportedAlgorithm):
        match key := load(content, passphrase):
            case rsa.RSAPrivateKey():
                return paramiko.RSAKey(key=key)
            case ec.EllipticCurvePrivateKey():
                return paramiko.ECDSAKey(vals=(key, key.public_key()))
            case ed25519.Ed25519PrivateKey():
                form = serialization.Encoding.PEM, serialization.PrivateFormat.OpenSSH
                text = key.private_bytes(*form, serialization.NoEncryption()).decode()
                return paramiko.Ed25519Key(file_obj=io.StringIO(text))
    return None
