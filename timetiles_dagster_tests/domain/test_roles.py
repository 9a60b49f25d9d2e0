import pytest

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster_tests.domain.tables import ListTable, Result, dated, read


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        (
            "updated,end_date,start_date\n2024-06-01,2024-03-15,2024-03-13",
            "2024-03-13",
            "2024-03-15",
        ),
        ("Stand,Enddatum,Beginn\n1.6.2024,15.3.2024,13.3.2024", "2024-03-13", "2024-03-15"),
        (
            "mise à jour,date de fin,date de début\n2024-06-01,2024-03-15,2024-03-13",
            "2024-03-13",
            "2024-03-15",
        ),
        (
            "fecha_registro,fecha_fin,fecha_inicio\n2024-06-01,2024-03-15,2024-03-13",
            "2024-03-13",
            "2024-03-15",
        ),
        ("aggiornato,fine,inizio\n2024-06-01,2024-03-15,2024-03-13", "2024-03-13", "2024-03-15"),
        (
            "gewijzigd,einddatum,begindatum\n2024-06-01,2024-03-15,2024-03-13",
            "2024-03-13",
            "2024-03-15",
        ),
        (
            "DATAINICIO,HORAINICIO,MINUTOSINI,DATAFIM,HORAFIM\n1980/12/28,15,5,1980/12/29,7",
            "1980-12-28T15:05:00",
            "1980-12-29T07:00:00",
        ),
        (
            "Created Date,Closed Date,Due Date\n2024-03-13,2024-03-15,2024-04-01",
            "2024-03-13",
            "2024-03-15",
        ),
        ("Date Rptd,DATE OCC,TIME OCC\n2024-03-15,2024-03-13,2130", "2024-03-13T21:30:00", None),
        ("Timestamp,Date of incident\n2024-06-01 10:00,2024-03-13", "2024-03-13", None),
        ("date_of_birth,visit\n1980-01-20,2024-03-13", "2024-03-13", None),
        ("date,time\n2024-03-13,2:30 PM", "2024-03-13T14:30:00", None),
        ("date,time\n2024-03-13,", "2024-03-13", None),
        ("date,time\n2024-03-13,12.45", "2024-03-13", None),
        ("date,lap_time,hours\n2024-03-13,1:05:00,8", "2024-03-13", None),
        ("Datum,Uhrzeit\n13.03.2024,14.30", "2024-03-13T14:30:00", None),
        ("fecha,hora\n2024-03-13,14:30", "2024-03-13T14:30:00", None),
        ("date,hour\n2024-03-13,7", "2024-03-13T07:00:00", None),
        ("peak_dt,ag_tm,peak_tm\n2024-03-13,01:00,06:30", "2024-03-13T06:30:00", None),
        ("date,start,end\n2024-03-13,22:00,02:00", "2024-03-13T22:00:00", "2024-03-14T02:00:00"),
        ("date,start_time,end_time\n2024-03-13,10:00,", "2024-03-13T10:00:00", None),
        ("start,end\n2024-03-13,ongoing", "2024-03-13", None),
        ("Tag,Monat,Jahr\n4,März,2024", "2024-03-04", None),
        ("year,month,date\n2024,3,13", "2024-03-13", None),
        ("UJAHR,UMONAT\n2020,01", "2020-01", None),
        ("BEGIN_YEARMONTH,BEGIN_DATE\n202403,2024-03-13", "2024-03-13", None),
        ("iyear,imonth,iday\n1970,7,0", "1970-07", None),
        (
            "YEAR,MONTH,DAY,HOUR,MINUTE,SECOND\n1904,8.0,27.0,21.0,56.0,6.0",
            "1904-08-27T21:56:06",
            None,
        ),
        ("yr,mo,dy,time\n2024,03,04,14:30", "2024-03-04T14:30:00", None),
        ("year,month,day\n79,10,24", "1979-10-24", None),
        ("Start Year,Start Month,End Year,End Month\n2023,3,2024,1", "2023-03", "2024-01"),
        ("year,month,day_of_week\n2024,3,2", "2024-03", None),
        ("year,last_updated\n1883,2024-06-01", "1883", None),
        ("year,ship_date\n2024,2024-03-13", "2024-03-13", None),
        ("date,year\n9/24/06,1906", "1906-09-24", None),
        ("month,n\n2024-03,5", "2024-03", None),
        ("date,n\n20240313,5", "2024-03-13", None),
        ("created_at,n\n1710336600,5", "2024-03-13T13:30:00Z", None),
        ("date,updated\n,2024-06-01", None, None),
        ("start_date,date\n,2024-03-13", "2024-03-13", None),
        ("start,end\n03/04/2024,25/04/2024", "2024-04-03", "2024-04-25"),
    ],
)
def test_the_events_start_and_end_are_found(text, start, end):
    result = read(text)
    assert (result.starts, result.ends) == ([start], [end])


@pytest.mark.parametrize(
    "text",
    [
        "title,visitors\nFair,1999\nFlood,2024",
        "id,phone\n20240313,1710336600",
        "runner,time\nAda,2015",
        "day,time\nMonday,14:30",
        "version,data\n3.11.12,abc",
        "year_count,start\n12,15364",
    ],
)
def test_a_table_with_no_date_is_asked_about(text):
    [question] = read(text).reading.questions
    assert question.reason == "no_date_column"
    assert question.answers[-1] == "roles.occurred_at=none"
    assert set(read(text, roles={"occurred_at": "none"}).starts) == {None}


def test_times_stored_as_numbers_have_lost_their_leading_zeros():
    result = read("date,time\n2024-03-13,1230\n2024-03-13,5\n2024-03-13,930")
    assert [start[11:16] for start in result.starts] == ["12:30", "00:05", "09:30"]


def test_a_table_with_no_rows_asks_nothing():
    assert read("title,visitors").reasons == []
    assert read("date,lat,lon").roles == {
        "occurred_at": ["date"], "latitude": ["lat"], "longitude": ["lon"]
    }  # fmt: skip


def test_a_spool_of_refused_payloads_alone_asks_nothing():
    assert Result(ListTable(["title"], [["Fair"]], faults=(2,), of_deliveries=True)).reasons == []


def test_a_date_column_with_unreadable_values_rejects_those_rows():
    result = read("date,updated\n2024-03-13,2024-06-01\nsoon,2024-06-01\n2024-02-30,\nN/A,")
    assert result.starts == ["2024-03-13", None, None, None]
    assert result.field("reject_reason") == [None, "unreadable_date", "unreadable_date", None]
    assert result.field("reject_message")[1] == '"soon" in column "date" cannot be read as a date.'


def test_an_open_date_order_is_asked_about_only_for_a_role():
    assert read("date\n03/04/2024").reasons == ["ambiguous_date_order"]
    assert read("date\n03/04/2024", date_order="mdy").starts == ["2024-03-04"]
    other = dated({"x": ["03/04/2024"]}, types={"x": ColumnType.DATE})
    assert (other.field("reject_reason"), other.canonical()) == ([None], ["03/04/2024"])


def test_a_timezone_places_times_and_leaves_days():
    result = read("date\n2024-03-13 14:30\n2024-03-13", timezone="Europe/Berlin")
    assert result.starts == ["2024-03-13T13:30:00Z", "2024-03-13"]


def test_a_date_format_makes_a_column_a_date():
    result = read("k,n\n2024|073,1", columns={"K": {"date_format": "%Y|%j"}})
    assert (result.types["k"], result.starts) == ("date", ["2024-03-13"])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a,b\n2024-03-13,14:30", ["B", "A"]),
        ("a,b,c\n2024-03-13,14,30", ["a", "b", "c"]),
        ("a,b,c,d,e\n2024,3,13,14,30", ["a", "b", "c", "d", "e"]),
        ("day,month,year,t\n13,3,2024,14:30", ["day", "month", "year", "t"]),
        ("date,a\n2020-01-01,202403131430", "a"),
    ],
)
def test_the_date_can_be_named_in_one_column_or_several(text, names):
    assert read(text, roles={"occurred_at": names}).starts == ["2024-03-13T14:30:00"]


def test_a_role_for_a_column_that_is_not_there_is_a_question():
    [question] = read("Datum\n2024-03-13", roles={"occurred_at": "Datun"}).reading.questions
    assert question.reason == "missing_column"
    assert question.answers[0] == "roles.occurred_at=Datum"


def test_roles_stay_with_the_columns_that_had_them():
    first = read("shipped,name,town\n2024-03-13,Fair,Bern")
    text = "date,title,city,shipped,name,town\n2020-01-01,T,Rome,2024-03-14,Flood,Bern"
    assert read(text, known=first.roles).roles == first.roles
    assert read("date\n2024-03-13", known=first.roles).starts == ["2024-03-13"]


@pytest.mark.parametrize(
    ("names", "title"),
    [
        (["description", "name", "Title"], "Title"),
        (["city_name", "Beschreibung", "Veranstaltung"], "Veranstaltung"),
        (["event_type", "event_id", "eventName"], "eventName"),
        (["user_name", "título"], "título"),
        (["first_name", "file_name", "notes"], None),
    ],
)
def test_the_title_is_found(names, title):
    assert dated({name: [f" {name} x "] for name in names}).field("title") == [
        title and f"{title} x"
    ]


def place(**cells):
    result = dated({name: values.split("|") for name, values in cells.items()})
    return tuple(result.field(f"place_{part}")[0] for part in ("text", "city", "region", "country"))


def test_places_are_found_in_each_language():
    assert place(City="Springfield", State="IL", Country="US") == (None, "Springfield", "IL", "US")
    assert place(Ort="Bern", Kanton="BE", Land="Schweiz") == (None, "Bern", "BE", "Schweiz")
    assert place(Stadt="Ulm", Land="Bayern") == (None, "Ulm", "Bayern", None)
    assert place(ville="Lyon", pays="France") == (None, "Lyon", None, "France")
    assert place(município="Fortim", estado="CE") == (None, "Fortim", "CE", None)
    assert place(città="Roma", stato="Italia") == (None, "Roma", None, "Italia")
    assert place(plaats="Delft", land="NL") == (None, "Delft", None, "NL")
    assert place(location="Cleveland, Ohio") == ("Cleveland, Ohio", None, None, None)
    assert place(address="1 Main St", city="Erie") == ("1 Main St", "Erie", None, None)
    assert place(city="n/a|Windhoek", country="NA|ZA") == (None, None, None, "NA")


def test_the_state_is_the_region_and_not_the_county():
    assert place(county="Washington", state="NE") == (None, None, "NE", None)


@pytest.mark.parametrize(
    "cells",
    [
        {"state": "open|closed"},
        {"state": "OK|KO"},
        {"estado": "activo|cancelado"},
        {"department": "Sales|HR|IT"},
        {"location_id": "Paris|Rome"},
        {"location": "A-12|WH01"},
        {"location": "https://example.com/paris|/var/log"},
        {"location_type": "Street|Park"},
        {"place": "1|2"},
        {"region": "North|EMEA"},
        {"email_address": "a@example.com"},
        {"country_of_birth": "Peru"},
        {"venue": "Olympia"},
        {"street": "Broadway"},
    ],
)
def test_other_things_are_not_taken_for_places(cells):
    assert place(**cells) == (None, None, None, None)


def test_named_place_columns_are_taken_as_they_are():
    result = dated(
        {"a": ["Hall"], "b": ["Main St"], "town": ["Erie"], "country": ["US"]},
        roles={"place": ["a", "b", "town"]},
    )
    assert [result.field(f"place_{part}") for part in ("text", "city", "country")] == [
        ["Hall, Main St"], ["Erie"], [None]
    ]  # fmt: skip
