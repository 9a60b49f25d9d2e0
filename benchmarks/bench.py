"""What the scenarios share: cached input files, fresh contestants and the printed tables."""

import itertools
import json
import math
import shutil
import subprocess
import sys
import tempfile
from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from benchmarks import postgres
from benchmarks.contestant import SCRIPTS, Contestant, Events
from benchmarks.timing import Timing, median

Turn = Callable[[Contestant], Iterable[tuple[str, Timing]]]
"""What one contestant does in a round: each step's name and timing."""


class Workspace(ExitStack):
    def __init__(self, options: Namespace) -> None:
        super().__init__()
        self.options, self.failed = options, False
        self._inputs = options.work.resolve() / "inputs"
        self._inputs.mkdir(parents=True, exist_ok=True)
        self._runs = Path(tempfile.mkdtemp(prefix="run-", dir=self._inputs.parent))
        self._numbers = itertools.count()
        # A failed run's folders hold its logs.
        self.callback(lambda: self.failed or shutil.rmtree(self._runs))

    @cached_property
    def _server(self) -> str:
        return self.enter_context(postgres.server())

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.options.scale))

    def events(self, rows: int, kind: str = "csv", seed: int = 0, changed: float = 0) -> Events:
        # In another process, because a child's peak memory starts at that of its parent.
        script = SCRIPTS / "make_events.py"
        version = sha256(script.read_bytes()).hexdigest()[:8]
        path = self._inputs / f"events-{version}-{rows}-{seed}-{changed * 100:.0f}.{kind}"
        counts = path.with_name(f"{path.name}.counts")
        if not (counts.exists() and path.exists()):
            options = [str(rows), path, f"--seed={seed}", f"--changed={changed}"]
            counts.write_bytes(subprocess.check_output([sys.executable, script, *options]))
        return Events(path, **json.loads(counts.read_text()))

    def contestant(self, database: str) -> Contestant:
        server = self._server if database == "postgresql" else None
        folder = self._runs / f"contestant_{next(self._numbers)}"
        return Contestant(folder, server, self.options.peers.absolute(), self.options.limit)

    def rounds(self, database: str, *turns: Turn) -> dict[str, Timing]:
        """Each step's median. The turns alternate, each on a fresh database."""
        steps: dict[str, list[Timing]] = {}
        for number, turn in itertools.product(range(1, self.options.rounds + 1), turns):
            contestant = self.contestant(database)
            for name, timing in turn(contestant):
                steps.setdefault(name, []).append(timing)
                progress = f"round {number}, {name}: {timing.seconds:.2f} s {timing.fault}"
                print(progress, file=sys.stderr)
                if timing.fault or timing.timed_out:
                    break
            # At once, or PostgreSQL would vacuum it in the next one's time.
            contestant.drop()
        return defaultdict(lambda: Timing(math.nan, fault="an earlier step failed")) | {
            name: median(timings) for name, timings in steps.items()
        }

    def table(self, title: str) -> None:
        print(f"\n### {title}\n")
        print("| what | seconds | largest process, MB | all processes, MB | ratio | target |")
        print("|---|--:|--:|--:|--:|---|", flush=True)

    def row(
        self,
        what: str,
        timing: Timing,
        against: Timing | None = None,
        at_most: float | None = None,
        under_mb: int | None = None,
    ) -> Timing:
        """`at_most` is a ratio to `against` or, without that, seconds."""
        figure, ratio, verdicts = timing.seconds, "", []
        if against:
            figure /= against.seconds
            ratio = f"{'< ' * against.timed_out}{figure:.2f}×"
        if at_most:
            verdict = "holds" if figure <= at_most else "**missed**"
            if against and (against.fault or (against.timed_out and figure > at_most)):
                verdict = "unknown"
            verdicts.append(f"at most {at_most:g}{'×' if against else ' s'}: {verdict}")
        if under_mb:
            verdict = "holds" if timing.summed_mb < under_mb else "**missed**"
            verdicts.append(f"under {under_mb} MB in all: {verdict}")
        if timing.timed_out:
            ratio, verdicts = "", ["killed at the time limit"]
        if timing.fault:
            ratio, verdicts, self.failed = "", [f"**failed**: {timing.fault}"], True
        memory = (f"{mb:.0f}" if mb else "" for mb in (timing.largest_mb, timing.summed_mb))
        seconds = f"{'> ' * timing.timed_out}{timing.seconds:.2f}"
        if len(timing.runs) > 1:
            seconds += f" ({min(timing.runs):.2f} to {max(timing.runs):.2f})"
        print("|", " | ".join([what, seconds, *memory, ratio, "; ".join(verdicts)]), "|")
        sys.stdout.flush()
        return timing
