import pytest

from timetiles_dagster.review import pairs

HEADER = "id,title,start,end,venue,city\n"


class Calendar:
    """A home in which `calendar` combines the suppliers a, b and c."""

    def __init__(self, home):
        self.home = home
        self.configure()

    def configure(self, combine="abc", each=(), **settings):
        datasets = {name: {"id": "id", **dict(each)} for name in "abc"}
        self.home.configure(datasets=datasets | {"calendar": {"combine": list(combine)} | settings})

    def add(self, supplier, *rows, header=HEADER):
        report = self.home.ingest(header + "\n".join(rows) + "\n", f"{supplier}.csv")
        assert report.status == "completed", report
        return report

    def events(self):
        """By their members, as in "a1 b1"."""
        return {
            " ".join(each["dataset"] + each["id"] for each in event["members"]): event
            for event in self.home.events("calendar")
        }

    def groups(self):
        return sorted(self.events())

    def doubts(self):
        with self.home.project() as project:
            return [pair["reason"] for pair in pairs.list_pairs(project, "calendar")]

    def rule(self, one, other, *, joins):
        with self.home.project() as project:
            return pairs.rule(project, "calendar", one, other, "me", joins=joins)

    def revision(self):
        return self.home.sql("SELECT revision FROM datasets WHERE name = 'calendar'")


@pytest.fixture
def calendar(home):
    return Calendar(home)


@pytest.fixture
def sqlite_calendar(sqlite_home):
    return Calendar(sqlite_home)
