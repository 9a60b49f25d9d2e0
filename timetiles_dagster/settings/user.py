"""Who is at the keyboard."""

import getpass
import os


def signature(by: str | None) -> str:
    try:
        return by or getpass.getuser()
    except (KeyError, OSError):
        # A container may run as a user that has no name.
        return f"user {os.getuid()}"
