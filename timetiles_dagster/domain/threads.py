"""Work on the next batches while the caller uses this one. Polars lets go of the GIL."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

THREADS = 2
"""Each holds a batch, so more would cost memory on large machines."""


def map_ahead(work: Callable[[T], R], items: Iterable[T], threads: int = THREADS) -> Iterator[R]:
    """As `map`, in order. `items` is only ever advanced by the caller's thread."""
    with ThreadPoolExecutor(threads) as pool:
        started: deque[Future[R]] = deque()
        for item in items:
            started.append(pool.submit(work, item))
            if len(started) > threads:
                yield started.popleft().result()
        while started:
            yield started.popleft().result()


def read_ahead(items: Iterable[T]) -> Iterator[T]:
    """The items, each fetched early in another thread. They must not use the caller's database."""
    source = iter(items)
    with ThreadPoolExecutor(1) as pool:
        following = pool.submit(lambda: list(islice(source, 1)))
        while taken := following.result():
            following = pool.submit(lambda: list(islice(source, 1)))
            yield taken.pop()
