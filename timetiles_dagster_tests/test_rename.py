import pytest

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.status import Status
from timetiles_dagster.review.removal.renaming import rename_dataset

FIRST = "id,date,n\n1,03/04/2024,1\n2,05/04/2024,2\n"
SETTINGS = """\
# Ours.
datasets:
  Things:  # by their number
    id: [id]
sources:
  things:
    type: command
    command: [cat, things.csv]
  more: {type: command, command: [cat, things.csv], dataset: things}
"""


def renamed(home, old, new):
    """Where Dagster has never run."""
    with home.project() as project:
        return rename_dataset(project, old, new, lambda *_: None)


def test_events_settings_answers_and_waiting_files_follow_the_new_name(home):
    settings = home.write(SETTINGS, "timetiles.yaml", home.root)
    home.approve(home.ingest(FIRST), "date_order=dmy")
    events, waiting = home.events(), home.receive("id,date,n\n2,05/04/2024,3\n")
    cursor = home.changes()[-1]["cursor"]
    home.sql("CREATE VIEW mine AS SELECT sum(n) FROM events_things")
    assert "is named like things" in renamed(home, "things", "Fairs 2024")[-1]
    assert [event["id"] for event in home.events("fairs-2024")] == [event["id"] for event in events]
    assert home.run(waiting).status is Status.COMPLETED
    assert (home.values("n", dataset="fairs-2024"), home.events()) == ([1, 3], [])
    assert (
        home.sql("SELECT sum(n) FROM events_fairs_2024") == home.sql("SELECT * FROM mine") == [(4,)]
    )
    assert [change["id"] for change in home.changes(cursor, "fairs-2024")] == ["2"]
    assert settings.read_text() == (
        SETTINGS.replace("Things:", "fairs-2024:")
        .replace("dataset: things", "dataset: fairs-2024")
        .replace("    type:", "    dataset: fairs-2024\n    type:")
    )


@pytest.mark.parametrize(
    ("new", "settings", "words"),
    [
        ("others", "", "already"),
        ("?!", "", "needs a letter"),
        ("new", "datasets: {things: {id: [id]}, new: {id: [n]}}", "both things and new"),
        ("new", "datasets: {<<: {things: {id: [id]}}}", "Put the new name there"),
    ],
)
def test_a_rename_that_would_lose_something_changes_nothing(sqlite_home, new, settings, words):
    home = sqlite_home
    path = home.write(settings, "timetiles.yaml", home.root)
    with home.project() as project:
        for name in ("things", "others"):
            project.datasets.add(name=name)
    with pytest.raises(UsageError, match=words):
        renamed(home, "things", new)
    assert home.sql("SELECT name FROM datasets ORDER BY id") == [("things",), ("others",)]
    assert path.read_text() == settings


@pytest.mark.slow
def test_the_asset_keeps_its_history_under_the_new_key_and_gets_no_new_version(home):
    home.materialize(home.receive("date,n\n2024-03-01,1\n"))
    before = home.shown(["datasets", "things"])
    assert home.launch("rename_dataset", dataset="things", new_name="Märkte").success
    assert (home.shown(["datasets", "things"]), home.shown(["datasets", "märkte"])) == ([], before)
    with home.instance() as instance:
        assert [key.path for key in instance.all_asset_keys() if key.path[0] == "datasets"] == [
            ["datasets", "märkte"]
        ]
