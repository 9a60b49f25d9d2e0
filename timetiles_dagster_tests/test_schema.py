import polars as pl
import pytest

from timetiles_dagster.domain.columns.statistics import ColumnStatistics, ColumnTally
from timetiles_dagster.stages.description import column_facts


def table(header="date,guests,room", rows=("1,hall", "2,hall", "3,yard")):
    return header + "\n" + "".join(f"2024-03-01,{row}\n" for row in rows)


def versions(home):
    with home.project() as project:
        return project.schemas.where()


def test_a_version_has_types_roles_and_statistics(home):
    home.ingest(table(rows=["1,hall", ",hall", "30,yard"]))
    [version] = versions(home)
    assert [column.type for column in version.definition.columns] == ["date", "integer", "text"]
    assert version.definition.roles["occurred_at"] == ["date"]
    guests = version.statistics["guests"]
    assert [guests[name] for name in ("nulls", "distinct", "minimum", "maximum")] == [1, 2, 1, 30]
    assert version.statistics["room"]["categories"] == {"hall": 2, "yard": 1}


@pytest.mark.parametrize(
    "same",
    [
        table(rows=["7,attic"]),
        table(rows=[",hall"]),
        table(rows=["7,101"]),
        "ROOM,Date,guests\nhall,2024-03-01,9\n",
    ],
    ids=["other categories", "empty today", "digits in a text column", "case and order"],
)
def test_what_is_no_change_makes_no_version_even_when_strict(sqlite_home, same):
    sqlite_home.configure({"schema": "strict"})
    sqlite_home.ingest(table())
    assert sqlite_home.ingest(same).status == "completed"
    assert len(versions(sqlite_home)) == 1
    assert set(sqlite_home.events()[-1]["data"]) == {"date", "guests", "room"}


CHANGES = {
    "new column": table("date,guests,room,fee", ["1,hall,5"]),
    "wider number": table(rows=["1.5,hall"]),
    "codes": table(rows=["01067,hall"]),
    "stray values": table(rows=["4,hall", "5,hall", "many,hall"]),
    "lost column": table("date,guests", ["4"]),
    "changed type": table(rows=["few,hall", "many,hall"]),
    "rename": table("date,guest_count,room", ["4,hall"]),
}
OUTCOMES = {
    "flexible": "accept accept accept accept accept accept accept",
    "additive": "accept accept accept reject ask ask ask",
    "locked": "ask ask ask reject ask ask ask",
    "strict": "ask ask ask ask ask ask ask",
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("policy", OUTCOMES)
def test_each_policy_does_with_each_change_what_it_says(sqlite_home, policy, change):
    sqlite_home.configure({"schema": policy})
    sqlite_home.ingest(table())
    [sheet] = sqlite_home.ingest(CHANGES[change]).sheets
    outcome = dict(zip(CHANGES, OUTCOMES[policy].split(), strict=True))[change]
    assert (sheet.reason, sheet.rows.rejected, len(versions(sqlite_home))) == {
        "accept": (None, 0, 2),
        "reject": (None, 1, 1),
        "ask": ("schema_change", 0, 1),
    }[outcome]
    assert (len(sqlite_home.events()) == 3) == (outcome == "ask")


def test_many_distinct_values_are_estimated_closely():
    tally = ColumnTally()
    for start in range(0, 400_000, 100_000):
        tally.add(pl.int_range(start, start + 200_000, eager=True))
    result = tally.result()
    assert result.distinct_is_estimate
    assert result.distinct == pytest.approx(500_000, rel=0.02)


@pytest.mark.parametrize("start", range(0, 600_000, 100_000))
def test_an_estimate_never_exceeds_the_number_of_values(start):
    tally = ColumnTally()
    tally.add(pl.int_range(start, start + 60_000, eager=True))
    assert 58_000 < tally.result().distinct <= 60_000


def test_ranges_are_as_exact_as_the_source_and_categories_go_by_count(sqlite_home):
    sqlite_home.configure(batch_size=2)
    sqlite_home.ingest(
        "date,seen,room\n1950,2024-03-02T01:00+01:00,yard\n1898,,hall\n"
        "2024-03,2024-03-01T00:00:00Z,yard\n"
    )
    [version] = versions(sqlite_home)
    statistics = {name: ColumnStatistics(**facts) for name, facts in version.statistics.items()}
    assert [row[3:] for row in column_facts(version.definition, statistics)] == [
        [0, 3, "1898 to 2024-03"],
        [1, 2, "2024-03-01T00:00:00Z to 2024-03-02T00:00:00Z"],
        [0, 2, "yard (2), hall (1)"],
    ]
