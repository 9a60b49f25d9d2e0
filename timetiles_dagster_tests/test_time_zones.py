def test_times_take_the_zone_of_their_place_and_the_rest_are_counted(home):
    rows = (
        "date,city,country,lat,lon\n"
        "2024-07-01 12:00,Tokyo,Japan,,\n"
        "2024-07-01 12:00,,,40.71,-74.01\n"
        "2024-07-01 12:00+02:00,Tokyo,Japan,,\n"
        "2024-07-01,Auckland,New Zealand,,\n"
        "2024-07-01 12:00,,Brazil,,\n"
        "2024-10-27 02:30,Berlin,Germany,,\n"
    )
    home.ingest(rows)
    home.configure({"timezone": "from-location"})
    [sheet] = home.ingest(rows).sheets
    assert [event["occurred_at"] for event in home.events()] == [
        "2024-07-01T03:00:00Z",
        "2024-07-01T16:00:00Z",
        "2024-07-01T10:00:00Z",
        "2024-07-01",
        "2024-07-01T12:00:00",
        "2024-10-27T00:30:00Z",
    ]
    assert (sheet.rows.updated, sheet.figures["zone_unknown"], sheet.figures["clock_change"]) == (
        4,
        1,
        1,
    )


def test_skipped_and_repeated_hours_take_the_earlier_offset_and_are_counted(sqlite_home):
    sqlite_home.configure({"timezone": "Europe/Berlin"})
    report = sqlite_home.ingest("date\n2024-03-31 02:30\n2024-10-27 02:30\n2024-10-27 03:30\n")
    assert [event["occurred_at"][11:] for event in sqlite_home.events()] == [
        "01:30:00Z",
        "00:30:00Z",
        "02:30:00Z",
    ]
    assert report.sheets[0].figures["clock_change"] == 2


def test_a_rows_own_zone_goes_before_that_of_its_place(sqlite_home):
    sqlite_home.configure({"timezone": "from-location"})
    sqlite_home.ingest(
        "date,tz,lat,lon\n2024-07-01 12:00,UTC,35.7,139.7\n2024-07-01 12:00,,35.7,139.7\n"
    )
    assert [event["occurred_at"][11:] for event in sqlite_home.events()] == [
        "12:00:00Z",
        "03:00:00Z",
    ]


def test_the_column_of_zones_can_be_named_or_turned_off(sqlite_home):
    home = sqlite_home
    rows = "date,tz,clock\n2024-07-01 12:00,Asia/Tokyo,Europe/Berlin\n"
    for choice, expected in [("clock", "2024-07-01T10:00:00Z"), ("none", "2024-07-01T12:00:00")]:
        home.configure({"roles": {"timezone": choice}})
        home.ingest(rows)
        assert [event["occurred_at"] for event in home.events()] == [expected]
