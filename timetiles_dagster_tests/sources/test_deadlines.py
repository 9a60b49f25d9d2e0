from datetime import UTC, datetime, timedelta

import pytest

from timetiles_dagster.domain.arrivals.deadlines import latest_deadline
from timetiles_dagster.intake.expectations import Expected
from timetiles_dagster.store.tables import arrivals

MISSED, CAME = "Nothing has come from uploads", "The late file from uploads has come"


def march(day, hour):
    return datetime(2024, 3, day, hour, tzinfo=UTC)


@pytest.fixture
def story(home):
    home.configure(uploads={"expect": {"cron": "0 2 * * *", "grace": "2h"}})

    def at(moment, *, arrives=False):
        """Whether the check passes."""
        with home.project() as project:
            if arrives:
                values = {"source": "uploads", "name": "a.csv", "arrived_at": moment}
                project.db.execute(arrivals.insert().values(values))
            return Expected(project, "uploads", moment).judge().passed

    assert at(march(1, 1), arrives=True)
    return at


def test_a_missed_day_alerts_once_and_its_late_file_does_not_cover_the_next(home, story):
    assert [story(march(2, hour)) for hour in (3, 4, 5)] == [True, False, False]
    assert story(march(2, 9), arrives=True)
    assert story(march(2, 10))
    assert not story(march(3, 4))
    assert home.alerts() == [MISSED, CAME, MISSED]


def test_after_a_day_that_never_came_the_next_file_is_on_time(home, story):
    assert not story(march(2, 4))
    story(march(3, 1), arrives=True)
    assert story(march(3, 4))
    assert home.alerts().count(MISSED) == 1


def test_a_file_that_waited_while_the_daemon_was_down_raises_no_alert(home, story):
    with home.project() as project:
        assert Expected(project, "uploads", march(2, 11)).needs_a_look()
    assert story(march(2, 11), arrives=True)
    assert home.alerts() == []
    assert not story(march(5, 11))


@pytest.mark.parametrize("first_day", [datetime(2024, 3, 29), datetime(2024, 10, 25)], ids=str)
def test_each_day_has_one_deadline_over_a_clock_change(first_day):
    start, grace = first_day.replace(hour=12, tzinfo=UTC), timedelta(hours=1)
    moments = [start + timedelta(minutes=minutes) for minutes in range(0, 4 * 24 * 60, 10)]
    found = [latest_deadline("30 2 * * *", "Europe/Berlin", grace, now) for now in moments]
    assert [each.at.day - first_day.day for each in dict.fromkeys(found)][:3] == [0, 1, 2]
    assert len(set(found)) == 5
    assert all(
        d.at + grace <= now < d.following + grace for d, now in zip(found, moments, strict=True)
    )
