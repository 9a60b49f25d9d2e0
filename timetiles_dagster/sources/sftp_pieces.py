"""Reads a file over SFTP with many requests in flight, each piece once and in order.

Paramiko's own prefetch asks from a thread, which races the reader. A server that withdraws a file
with its last byte then refuses an earlier piece.
"""

from collections import deque
from collections.abc import Iterator
from typing import Any

import paramiko
from paramiko.sftp import CMD_DATA, CMD_READ, int64

REQUESTS_IN_FLIGHT = 64
PIECE_BYTES = 32_768


class _Replies(dict[int, tuple[int, paramiko.Message]]):
    def _async_response(self, kind: int, message: paramiko.Message, number: int) -> None:
        self[number] = kind, message


def pieces(remote: paramiko.SFTPFile, size: int) -> Iterator[bytes]:
    """The first `size` bytes, or as many as there are. Leaves the file's position after them."""
    client: Any = remote.sftp
    replies, asked = _Replies(), deque[tuple[int, int]]()
    start = 0
    while start < size or asked:
        while start < size and len(asked) < REQUESTS_IN_FLIGHT:
            length = min(PIECE_BYTES, size - start)
            number = client._async_request(replies, CMD_READ, remote.handle, int64(start), length)
            asked.append((number, length))
            start += length
        number, length = asked.popleft()
        while number not in replies:
            client._read_response()
        kind, message = replies.pop(number)
        if kind != CMD_DATA:
            try:
                client._convert_status(message)
            except EOFError:
                return
            raise paramiko.SFTPError("The server answered a read with no data.")
        piece = message.get_string()
        remote.seek(remote.tell() + len(piece))
        yield piece
        # A server may send less than was asked for.
        if lacking := length - len(piece):
            yield (rest := remote.read(lacking))
            if len(rest) < lacking:
                return
