import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import boto3
import dagster as dg
import pytest
import redis

from timetiles_dagster.definitions import defs
from timetiles_dagster.defs.ingest.jobs import ingest
from timetiles_dagster.defs.maintenance import orphans
from timetiles_dagster.domain.errors import BadInputError, UsageError
from timetiles_dagster.domain.status import Status
from timetiles_dagster.orchestration.broker import QUEUE, celery_app
from timetiles_dagster.stages.stored import landed_keys
from timetiles_dagster_tests.support.home import UserHome, kill_group
from timetiles_dagster_tests.support.servers import free_port, is_listening, require, wait_until

pytestmark = pytest.mark.slow

SECRET = "hush-hush-9f3"
ROWS = 3000


def feed(start, rows):
    return "id,date\n" + "".join(f"{n},2024-03-01\n" for n in range(start, start + rows))


@contextmanager
def server(port, *command, folder):
    process = subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    try:
        wait_until(lambda: is_listening(port), 60)
        yield
    finally:
        process.kill()
        process.wait()


@pytest.fixture(scope="module")
def workers(tmp_path_factory):
    """The setting, with its Redis and S3 running."""
    folder, queue_port, s3_port = tmp_path_factory.mktemp("servers"), free_port(), free_port()
    redis_server = require(shutil.which("redis-server"), "Redis")
    queue = ["--port", str(queue_port), "--bind", "127.0.0.1", "--requirepass", SECRET]
    s3 = ["-m", "moto.server", "-H", "127.0.0.1", "-p", str(s3_port)]
    endpoint = f"http://127.0.0.1:{s3_port}"
    with (
        pytest.MonkeyPatch.context() as patch,
        ExitStack() as servers,
    ):
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        patch.setenv("AWS_ACCESS_KEY_ID", "dummy")
        patch.setenv("AWS_SECRET_ACCESS_KEY", SECRET)
        patch.setenv("AWS_DEFAULT_REGION", "us-east-1")
        servers.enter_context(server(queue_port, redis_server, *queue, folder=folder))
        servers.enter_context(server(s3_port, sys.executable, *s3, folder=folder))
        boto3.client("s3", endpoint_url=endpoint).create_bucket(Bucket="events")
        yield {
            "broker": f"redis://:{SECRET}@127.0.0.1:{queue_port}/0",
            "files": "s3://events/received",
            "storage_options": {"endpoint_url": endpoint, "key": "dummy", "secret": SECRET},
        }


@pytest.fixture
def first(postgres, tmp_path):
    return UserHome(tmp_path / "first", postgres.new_database())


@contextmanager
def working(home):
    with (home.root / "worker.log").open("w") as log:
        process = home.start("worker", stdout=log, stderr=log, start_new_session=True)
    try:
        yield process
    finally:
        kill_group(process)
        print((home.root / "worker.log").read_text()[-3000:])


def copies(home):
    return list(home.root.glob("cache/copies/*/*"))


def test_a_worker_killed_in_the_middle_of_a_load_costs_one_attempt_and_no_event(
    first, workers, tmp_path
):
    first.configure({"id": "id"})
    early = first.receive(feed(0, ROWS))
    homes = [UserHome(tmp_path / name, first.database_url) for name in ("a", "b")]
    for home in (first, *homes):
        home.configure({"id": "id"}, workers=workers, batch_size=100, settle_time=1)
    with first.project() as project:
        project.files.make_due([early])
    with working(homes[0]) as a, working(homes[1]) as b, first.up():
        wait_until(lambda: first.sql("SELECT 1 FROM ingest_jobs WHERE rows_written > 0"))
        [(loading, process)] = (pair for pair in zip(homes, (a, b), strict=True) if copies(pair[0]))
        kill_group(process)
        assert 0 < len(first.events()) < ROWS
        first.drop(feed(0, 5), "others.csv")
        done = "SELECT count(*) FROM ingest_files WHERE status = 'completed'"
        wait_until(lambda: first.sql(done) == [(2,)], 120)
        [survivor] = (home for home in homes if home is not loading)
        wait_until(lambda: not copies(survivor), 30)
    assert sorted(map(int, first.values("id"))) == list(range(ROWS))
    assert len(first.events("others")) == 5
    assert first.sql("SELECT crashes FROM ingest_jobs ORDER BY id") == [(1,), (0,)]
    assert first.letters() == []
    assert len(list(first.root.glob("files/*/*"))) == 1
    with first.project() as project:
        assert landed_keys(project, project.jobs.get(1)).collect().height == ROWS
    tables = first.sql("SELECT event FROM event_logs") + first.sql("SELECT run_body FROM runs")
    assert SECRET not in str(tables)
    assert not any(SECRET.encode() in home.all_that_is_kept() for home in (first, *homes))


def test_an_outage_of_the_file_store_costs_no_attempt(first, workers):
    first.configure(workers=workers)
    key = first.receive(feed(0, 3))
    down = workers["storage_options"] | {
        "endpoint_url": f"http://127.0.0.1:{free_port()}",
        "config_kwargs": {"retries": {"max_attempts": 0}},
    }
    first.configure(workers=workers | {"storage_options": down})
    assert not first.materialize(key).success
    assert first.sql("SELECT status, attempts, outages FROM ingest_files") == [("pending", 0, 1)]
    first.configure(workers=workers)
    assert first.run(key).status is Status.COMPLETED


def test_a_run_waits_while_its_task_is_in_redis_and_ends_once_that_is_lost(
    first, workers, monkeypatch
):
    first.configure(workers=workers)
    task = celery_app(workers["broker"]).send_task("execute_job", queue=QUEUE)
    monkeypatch.setattr(orphans, "QUIET_SECONDS", -1)
    monkeypatch.setattr(orphans, "PICKUP_SECONDS", -1)
    with first.instance() as instance, first.project() as project:
        run = instance.create_run_for_job(
            defs.resolve_job_def(ingest.name),
            status=dg.DagsterRunStatus.STARTING,
            tags={orphans.TASK_TAG: task.id},
        )

        def status():
            for _ in range(2):
                orphans.fail_orphans(project, instance, at_start=True)
            return instance.get_run_by_id(run.run_id).status

        assert status() is dg.DagsterRunStatus.STARTING
        with redis.from_url(workers["broker"]) as client:
            client.flushdb()
        assert status() is dg.DagsterRunStatus.FAILURE


def test_a_worker_says_plainly_that_redis_is_down_and_goes_on_once_it_is_up(first, tmp_path):
    port, redis_server = free_port(), require(shutil.which("redis-server"), "Redis")
    broker = f"redis://:{SECRET}@127.0.0.1:{port}"
    first.configure(workers={"broker": broker, "files": f"file://{tmp_path}/store"})
    queue = ["--port", str(port), "--bind", "127.0.0.1", "--requirepass", SECRET]

    def said(lines):
        # Before it may stand Celery's warning against running as root.
        found = "".join((first.root / "worker.log").read_text().partition("Redis")[1:]).splitlines()
        return len(found) >= lines and [line.partition(". ")[0] for line in found]

    with working(first):
        wait_until(lambda: said(1), 60)
        with server(port, redis_server, *queue, folder=tmp_path):
            wait_until(lambda: said(2), 60)
        down = f"Redis at 127.0.0.1:{port} cannot be reached"
        assert wait_until(lambda: said(3), 60) == [down, "Waiting for files", down]


def test_a_damaged_copy_in_the_store_is_not_read(first, tmp_path):
    first.configure(workers={"broker": "redis://127.0.0.1", "files": f"file://{tmp_path}/store"})
    first.receive(feed(0, 3))
    [stored] = tmp_path.glob("store/*/*")
    with first.project() as project:
        assert project.blobs.path(stored.name).read_text() == feed(0, 3)
    stored.write_text(feed(1, 3))
    with first.project() as project, pytest.raises(BadInputError, match="damaged"):
        project.blobs.path(stored.name)


@pytest.mark.parametrize(
    ("broker", "words"),
    [
        ("redis://127.0.0.1", "TIMETILES_DATABASE_URL"),
        (f"redis://:{SECRET}/x@127.0.0.1", "percent-encoded"),
    ],
)
def test_what_workers_need_is_said(sqlite_home, broker, words):
    sqlite_home.configure(workers={"broker": broker, "files": "s3://events"})
    with sqlite_home.project() as project, pytest.raises(UsageError, match=words) as refusal:
        project.check_settings()
    assert SECRET not in str(refusal.value)
