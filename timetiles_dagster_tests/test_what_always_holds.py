import hashlib
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from timetiles_dagster.outputs.row_listing import list_rows
from timetiles_dagster.review.rebuild import rebuild
from timetiles_dagster_tests.support import feeds

pytestmark = pytest.mark.slow

few = settings(max_examples=15)
distinct_tables = st.lists(feeds.tables, min_size=2, max_size=4, unique_by=tuple)
batch_sizes = st.integers(1, 4)


def receive_all(home, tables):
    files = [(f"things ({n}).csv", table) for n, table in enumerate(tables)]
    return files, [home.receive(feeds.as_csv(table), name) for name, table in files]


@few
@given(tables=distinct_tables, dataset=feeds.dataset_settings, batch_size=batch_sizes)
def test_rows_add_up_and_each_can_be_found(new_home, tables, dataset, batch_size):
    home = new_home()
    home.configure(dataset, batch_size=batch_size)
    created = 0
    for table, key in zip(tables, receive_all(home, tables)[1], strict=True):
        counts = home.run(key).sheets[0].rows
        with home.project() as project:
            listed = list(list_rows(project, key, duplicate=True, rejected=True))
        kept = [number for number, _ in feeds.winners(table, dataset).values()]
        assert counts.adds_up
        assert (counts.read, counts.landed) == (len(table), len(kept))
        assert sorted(kept + [row["row"] for row in listed]) == list(range(2, len(table) + 2))
        assert counts.rejected == sum(row["outcome"] == "rejected" for row in listed)
        created += counts.created
    assert created == len(home.events())


@few
@given(content=feeds.tables.map(feeds.as_csv).map(str.encode) | st.binary(max_size=60))
def test_the_file_is_the_truth(new_home, content):
    home = new_home()
    key = home.receive(content)
    path = home.folder / "things.csv"
    before = path.stat()
    first, events = home.run(key), home.events()
    assert (path.read_bytes(), path.stat().st_ctime_ns) == (content, before.st_ctime_ns)
    [stored] = (home.root / "files").glob("*/*")
    assert (stored.name, stored.read_bytes()) == (hashlib.sha256(content).hexdigest(), content)
    assert not stored.stat().st_mode & 0o222

    path.unlink()
    home.sql("DELETE FROM events")
    assert home.run(key, rerun=True).status == first.status
    assert home.events() == events


@pytest.mark.parametrize("on_existing", ["update", "skip", "version"])
@pytest.mark.parametrize("identity", feeds.IDENTITIES, ids=str)
def test_order_of_arrival_decides_not_order_of_running(home, identity, on_existing):
    """Many ids in many files try every short history at once."""
    chance, dataset = (
        random.Random(f"{identity} {on_existing}"),
        identity | {"on_existing": on_existing},
    )
    home.configure(dataset, batch_size=25)
    files = [(f"things ({n}).csv", feeds.crowded_table(chance)) for n in range(6)]
    keys = [home.hold_back(feeds.as_csv(table), name) for name, table in files]
    done = set()
    for index in chance.sample(range(len(files)), len(files)):
        assert home.run(keys[index], rerun=True).sheets[0].rows.adds_up
        done.add(index)
        assert feeds.actual(home) == feeds.expected([files[n] for n in sorted(done)], dataset)


@few
@given(tables=distinct_tables, old=feeds.dataset_settings, new=feeds.dataset_settings)
def test_running_again_changes_nothing_or_catches_up_with_the_settings(new_home, tables, old, new):
    home = new_home()
    home.configure(old)
    files, keys = receive_all(home, tables)
    for key in keys:
        home.run(key)
    before = home.sql("SELECT revision FROM datasets"), home.events()
    for key in keys:
        counts = home.run(key, rerun=True).sheets[0].rows
        assert (counts.adds_up, counts.created, counts.updated) == (True, 0, 0)
    assert (home.sql("SELECT revision FROM datasets"), home.events()) == before

    home.configure(new)
    with home.project() as project:
        rebuild(project, "things")
    assert feeds.actual(home) == feeds.expected(files, new)


def drifting(seed):
    chance = random.Random(seed)
    dataset = chance.choice([{"id": "ref"}, {}]) | {
        "on_existing": chance.choice(["update", "version"])
    }
    return chance, dataset, [(feeds.drifting_csv(chance), f"things ({n}).csv") for n in range(5)]


def outcome(home, *, numbered=True):
    """Events, versions, questions, counts and schemas, by the names of files."""
    with home.project() as project:
        jobs = [job for job in project.jobs.where() if job.status != "undone"]
        versions = {each.id: each for each in project.schemas.where()}
    of_jobs = [versions.get(job.schema_id) for job in jobs]
    return {
        "events": [home.events(earlier=earlier) for earlier in (False, True)],
        "sheets": [(job.file_name, job.status, job.question, job.counts) for job in jobs],
        "schemas": [each and (numbered and each.version, each.definition) for each in of_jobs],
        "versions": len(versions),
    }


@pytest.mark.parametrize("policy", ["additive", "locked", "flexible"])
@pytest.mark.parametrize("seed", range(2))
def test_questions_and_schema_versions_follow_the_order_of_arrival(new_home, policy, seed):
    chance, dataset, files = drifting(f"{policy} {seed}")
    in_order, shuffled = new_home(), new_home()
    for home in (in_order, shuffled):
        home.configure(dataset | {"schema": policy})
    for content, name in files:
        in_order.ingest(content, name)
    pending = [shuffled.receive(content, name) for content, name in files]
    while pending:
        if shuffled.attempt(key := chance.choice(pending)).status != "pending":
            pending.remove(key)
    assert outcome(shuffled) == outcome(in_order)


@pytest.mark.parametrize("seed", range(5))
def test_late_files_and_undos_end_as_if_the_rest_had_come_in_order(new_home, seed):
    chance, dataset, files = drifting(seed)
    no_renames = dict.fromkeys(feeds.EXTRA_COLUMNS, "none")
    in_order, shuffled = new_home(), new_home()
    for home in (in_order, shuffled):
        home.configure(dataset | {"schema": "flexible", "renames": no_renames})
    keys, mistake = [shuffled.hold_back(*file) for file in files], chance.randrange(4)
    for key in chance.sample(keys, len(keys)):
        assert shuffled.run(key, rerun=True).status == "completed"
    shuffled.undo(keys[mistake])
    for content, name in files[:mistake] + files[mistake + 1 :]:
        in_order.ingest(content, name)
    assert outcome(shuffled, numbered=False) == outcome(in_order, numbered=False)
