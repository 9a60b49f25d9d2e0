import re

import pytest

from timetiles_dagster.store.tables import metadata
from timetiles_dagster_tests.test_docs import ROOT

pytestmark = pytest.mark.slow

PAGE = (ROOT / "docs/tables.md").read_text()
BOOKKEEPING = {
    "events": "content_hash revision version_rank occurred_local occurred_zone ended_local"
    " ended_zone typed_dates",
    "datasets": "identity revision view view_is_stale feed_key combining",
    "ingest_files": "listed announced attempts outages due_at run_id working_job_id restored_at"
    " revision",
    "ingest_jobs": "question accepted answers settings rerun_counts fingerprint rows_written"
    " stage stage_rows_done crashes rests_on code_version timed_columns",
    "dataset_schemas": "rolled_back_after_file_id",
    "dead_letters": "event_id row_hash closed_by_job_id",
    "decisions": "",
    "corrections": "",
    "pair_rulings": "",
}
ANSWERS = {
    "A sum": ["sport|6150", "family|3250", "market|2500", "concert|1000", "film|220"],
    "One local day": ["Books, maps and prints by the river|2025-05-17 11:00:00"],
    "Everything that goes on in a month": ["Festa do Frevo"],
    "A box": ["Hamburg", "München", "Utrecht"],
    "The import history": [
        "festivals.xlsx|Europe|completed|6|6",
        "festivals.xlsx|Americas|completed|5|5",
    ],
    "Open dead letters": ["things.csv|4|unreadable_date"],
    "Changes": ["8|upsert", "9|upsert", "10|upsert"],
}
SECTIONS = dict(re.findall("^### (.*?)\n(.*?)(?=^#|\\Z)", PAGE, re.S | re.M))


def test_each_column_is_documented_or_is_bookkeeping():
    for table, hidden in BOOKKEEPING.items():
        cells = re.findall(r"^\| (`.*?) \|", SECTIONS[f"`{table}`"], re.M)
        documented = re.findall(r"`(\w+)`", " ".join(cells))
        assert sorted(documented + hidden.split()) == sorted(metadata.tables[table].c.keys())
    assert metadata.tables["event_versions"].c.keys() == metadata.tables["events"].c.keys()


def test_each_query_gives_the_right_rows(home):
    for name in ("street-events.csv", "festivals.xlsx"):
        home.ingest((ROOT / "examples" / name).read_bytes(), name)
    home.ingest("date,n\n2025-05-18,1\n2025-05-19,2\nTBA,3\n")
    assert PAGE.count("```sql") == len(ANSWERS)
    for heading, answer in ANSWERS.items():
        [query] = re.findall("```sql\n(.*?)```", SECTIONS[heading], re.S)
        width = answer[0].count("|") + 1
        assert ["|".join(map(str, row[:width])) for row in home.sql(query)] == answer
