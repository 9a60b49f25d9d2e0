"""Whatever people and crashes do, in whatever order, all that always holds still holds."""

import hashlib
import os
import random
from contextlib import suppress
from unittest import mock

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from timetiles_dagster.domain.status import WITHDRAWN, Status
from timetiles_dagster.review import dead_letters
from timetiles_dagster.review import decisions as review
from timetiles_dagster.stages.events.withdrawal import repair
from timetiles_dagster.state import attempts
from timetiles_dagster.store.datasets import Datasets
from timetiles_dagster_tests.support import feeds
from timetiles_dagster_tests.support.consumer import Consumer

pytestmark = pytest.mark.slow


class Killed(BaseException):
    pass


class Pipeline(RuleBasedStateMachine):
    def __init__(self, home, rules):
        super().__init__()
        self.home, self.rules, self.consumer = home, rules, Consumer(home)
        self.files, self.identities, self.corrections = {}, {}, []

    @initialize(identity=st.sampled_from(feeds.IDENTITIES), batch_size=st.sampled_from([30, 7]))
    def configure(self, identity, batch_size):
        is_merged = self.rules["on_existing"] == "merge"
        dataset = self.rules | identity | ({"id": "ref"} if is_merged else {})
        self.dataset, self.batch_size = dataset, batch_size
        # With these thresholds, a file with two bad rows waits for approval.
        thresholds = {"review": {"rejected_rows": 1, "rejected_share": 0}}
        self.home.configure(dataset | thresholds, batch_size=batch_size)

    def keys(self, *statuses):
        with self.home.project() as project:
            return [file.key for file in project.files.where() if file.status in statuses]

    @rule(
        table=feeds.lively_tables | st.integers(0, 999).map(random.Random).map(feeds.crowded_table),
        run_now=st.booleans(),
    )
    def receive(self, table, run_now):
        name = f"things ({len(self.files)}).csv"
        key = self.home.receive(feeds.as_csv(table), name)
        self.files.setdefault(key, (name, table))
        if run_now:
            self.home.run(key)

    @precondition(lambda self: self.keys(Status.PENDING))
    @rule(data=st.data(), dies_at_write=st.none() | st.integers(1, 3))
    def attempt(self, data, dies_at_write):
        key = data.draw(st.sampled_from(self.keys(Status.PENDING)))
        with self.dying_at(dies_at_write), suppress(Killed):
            self.home.attempt(key)
        with self.home.project() as project:
            attempts.record_crash_if_dead(project, project.files.by_key(key).id)

    @precondition(lambda self: self.keys(Status.NEEDS_REVIEW))
    @rule(data=st.data(), approve=st.sampled_from([True, True, False]))
    def decide(self, data, approve):
        report = self.home.report(data.draw(st.sampled_from(self.keys(Status.NEEDS_REVIEW))))
        if approve:
            after = self.home.approve(report)
            assert after.status == "completed" or after.reason not in (None, report.reason)
        else:
            with self.home.project() as project:
                review.reject(project, [report.sheets[0].job_id], "me")

    @precondition(lambda self: self.files)
    @rule(data=st.data())
    def backfill(self, data):
        key = data.draw(st.sampled_from(list(self.files)))
        before = self.home.report(key).status
        after = self.home.run(key, rerun=True).status
        assert after == before or before in (Status.PENDING, Status.DEAD_LETTERED)

    @precondition(lambda self: self.files)
    @rule(data=st.data(), dies_at_write=st.none() | st.just(1))
    def undo(self, data, dies_at_write):
        key = data.draw(st.sampled_from(list(self.files)))
        with self.dying_at(dies_at_write), suppress(Killed), self.home.project() as project:
            review.undo(project, [key], "me")
        assert self.home.report(key).status in WITHDRAWN

    @precondition(lambda self: self.files)
    @rule()
    def replay_and_repair(self):
        with self.home.project() as project:
            repair(project)
            keys = dead_letters.replay(project, project.letters.open())
        for key in keys:
            self.home.run(key)

    @precondition(lambda self: self.home.events())
    @rule(data=st.data(), status=st.sampled_from(["mended", "mended again", None]))
    def correct(self, data, status):
        event = data.draw(st.sampled_from(self.home.events()))
        row = feeds.Row(**{name: value or "" for name, value in event["data"].items()})
        by_values = row, int(event["id"].partition("-")[2] or 1)
        self.identities.setdefault(
            event["id"], row.ref if self.dataset.get("id") == "ref" else by_values
        )
        self.home.correct(event["id"], {"status": status} if status else {}, hide=not status)
        self.corrections.append((event["id"], status))

    @precondition(lambda self: self.corrections)
    @rule(data=st.data())
    def take_a_correction_back(self, data):
        event_id, _ = data.draw(st.sampled_from(self.corrections))
        self.home.correct(event_id, clear=True)
        self.corrections = [each for each in self.corrections if each[0] != event_id]

    @precondition(lambda self: self.home.sql("SELECT id FROM datasets"))
    @rule(most=st.none() | st.integers(1, 3))
    def follow(self, most):
        self.consumer.follow(most)
        if most is None:
            assert self.consumer.is_up_to_date()
            assert self.consumer.follow() == []

    def expected(self, files, *, corrected=True):
        made = [(self.identities[each], status) for each, status in self.corrections]
        return feeds.expected(files, self.dataset, made * corrected)

    def dying_at(self, write):
        """Each batch's transaction notes its write, so this dies inside one."""
        next_revision, count = Datasets.next_revision, iter(range(1, 10_000))

        def maybe_die(datasets, dataset_id, step):
            next_revision(datasets, dataset_id, step)
            if step and next(count) == write:
                raise Killed

        return mock.patch.object(Datasets, "next_revision", maybe_die)

    @invariant()
    def all_that_always_holds(self):
        with self.home.project() as project:
            jobs, is_half_reworked = project.jobs.where(), project.datasets.half_reworked()
            for file in project.files.where():
                stored = project.blobs.path(file.sha256).read_bytes()
                assert stored == feeds.as_csv(self.files[file.key][1]).encode()
                assert hashlib.sha256(stored).hexdigest() == file.sha256
        writers = {job_id for (job_id,) in self.home.sql("SELECT job_id FROM events")}
        for job in jobs:
            table = self.files[job.file_key][1]
            if job.status is Status.COMPLETED:
                assert job.counts.adds_up
                assert job.counts.landed == len(feeds.winners(table, self.dataset))
            if job.status is Status.NEEDS_REVIEW:
                assert job.id not in writers
            if job.status is Status.PENDING and job.rows_written:
                left = len(feeds.winners(table, self.dataset)) - job.rows_written
                assert (job.counts.landed, left >= 0) == (job.rows_written, True)
                written = job.counts.created + job.counts.updated
                assert written % self.batch_size == 0 or not left
        if not is_half_reworked and not any(job.rows_written for job in jobs):
            landed = [self.files[job.file_key] for job in jobs if job.landed]
            assert feeds.actual(self.home) == self.expected(landed)
            made = sum(job.rows_created - job.rows_removed for job in jobs if job.landed)
            assert made == len(self.expected(landed, corrected=False)[0])
            for event in self.home.events():
                assert (event["occurred_at"], event["latitude"]) == (event["data"]["date"], None)

    def teardown(self):
        for key in self.keys(Status.PENDING):
            self.home.run(key)
        with self.home.project() as project:
            repair(project)
        completed = [self.files[key] for key in self.keys(Status.COMPLETED)]
        if self.files:
            assert feeds.actual(self.home) == self.expected(completed)
        if self.home.sql("SELECT id FROM datasets"):
            self.follow(None)
            shown = self.home.sql("SELECT id FROM events_things")
            assert sorted(each for (each,) in shown) == self.home.ids()


@pytest.mark.parametrize(
    ("on_existing", "snapshot"),
    [
        ("version", None),
        ("skip", None),
        ("merge", None),
        ("update", "all"),
        ("version", "upcoming"),
        ("merge", "all"),
    ],
)
def test_all_that_always_holds_survives_any_history(new_home, on_existing, snapshot):
    """Set HISTORIES for a longer search."""
    histories = int(os.environ.get("HISTORIES", "3"))
    budget = settings(max_examples=histories, stateful_step_count=16, phases=[Phase.generate])
    rules = {"on_existing": on_existing, "snapshot": snapshot}
    run_state_machine_as_test(lambda: Pipeline(new_home(), rules), settings=budget)
