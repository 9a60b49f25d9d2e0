import io
import os
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal, localcontext
from zipfile import ZipFile

import polars as pl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from timetiles_dagster.domain.transforms.enrichment.money import converted
from timetiles_dagster.sources import ecb
from timetiles_dagster_tests.support.web import Reply

CURRENCY = {"type": "currency", "amount": "amount", "currency": "currency", "to": "EUR"}
HEADER = "date,amount,currency\n"
WIDE = "Date,USD,JPY,CYP,\n2024-03-08,1.25,160,N/A,\n2024-03-07,1.6,150,N/A,\n"


def with_rates(home, rates, direction="per-base", **more):
    home.write(rates, "rates.csv", home.root)
    table = {"file": "rates.csv", "base": "EUR", "direction": direction}
    home.configure({"transforms": [CURRENCY | {"rates": table} | more]})


@given(
    st.decimals(-(10**12), 10**12, places=4),
    st.integers(1, 10**9),
    st.integers(1, 10**9),
    st.sampled_from([0, 2, 3]),
)
@example(Decimal("0.03"), 5, 6, 2)
@example(Decimal("-2.5"), 1, 1, 0)
def test_amounts_are_rounded_once_and_by_the_rule(amount, over, under, digits):
    rows = pl.DataFrame(
        {"amount": f"{amount:f}", "numerator": str(over), "denominator": str(under)}
    )
    for rule, mode in {"half-up": ROUND_HALF_UP, "half-even": ROUND_HALF_EVEN}.items():
        with localcontext(prec=80):
            right = (amount * over / under).quantize(Decimal(10) ** -digits, mode)
        assert Decimal(converted(rows, digits, rule).item()) == right


@pytest.mark.parametrize(
    ("rates", "direction"),
    [(WIDE, "per-base"), ("Date;Currency;Rate\n28.02.2024;USD;1\n08.03.2024;usd;0,8\n", "in-base")],
)
def test_a_weekend_takes_fridays_rate_and_is_counted(sqlite_home, rates, direction):
    with_rates(sqlite_home, rates, direction)
    [sheet] = sqlite_home.ingest(HEADER + "2024-03-08,10,USD\n2024-03-10,-5.55,usd\n").sheets
    assert sqlite_home.values("amount_eur") == [8, -4.44]
    assert sqlite_home.values("amount_eur_rate_date") == ["2024-03-08"] * 2
    assert 'Rows whose "amount_eur" is at the rate of an earlier day: 1.' in sheet.notes


def test_a_row_that_cannot_be_converted_is_rejected_alone(sqlite_home):
    with_rates(sqlite_home, WIDE + "2024-03-07,1.7,150,N/A,\n")
    rows = "2024-03-08,1,CYP\n2024-03-13,1,USD\n2024-03-08,1,\n,1,USD\n2024-03-07,1,USD\n"
    sqlite_home.ingest(HEADER + rows + "2024-03-07,300,JPY\n")
    assert sqlite_home.values("amount_eur") == [2]
    reasons = {"missing_rate", "stale_rate", "missing_currency", "missing_date", "unclear_rate"}
    assert {letter.reason for letter in sqlite_home.letters()} == reasons


def test_a_cross_rate_does_not_change_how_the_files_own_numbers_are_read(sqlite_home):
    with_rates(sqlite_home, WIDE, to="JPY")
    sqlite_home.ingest("date;amount;currency\n2024-03-07;1.001;USD\n")
    [event] = sqlite_home.events()
    assert (event["data"]["amount"], event["data"]["amount_jpy"]) == (1001, 93844)


@pytest.fixture
def ecb_url(sqlite_home, web, tmp_path, monkeypatch):
    monkeypatch.setattr(ecb, "user_cache_path", lambda _: tmp_path / "cache")
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        archive.writestr("eurofxref-hist.csv", WIDE)
    web.answer = lambda _: Reply(packed.getvalue())
    url = f"http://{web.address}/eurofxref-hist.zip"
    sqlite_home.configure({"transforms": [CURRENCY | {"rates": "ecb", "ecb_url": url}]})
    return url


def test_the_ecbs_history_is_fetched_again_only_when_it_may_be_behind(sqlite_home, web, ecb_url):
    sqlite_home.ingest(HEADER + "2024-03-07,16,USD\n")
    os.utime(ecb.copy_of(ecb_url), (1709888400,) * 2)  # the morning of 8 March
    sqlite_home.ingest(HEADER + "2024-03-07,32,USD\n")
    assert len(web.requests) == 1
    sqlite_home.ingest(HEADER + "2024-03-08,5,USD\n")
    assert len(web.requests) == 2
    assert sqlite_home.values("amount_eur") == [10, 20, 4]


@pytest.mark.parametrize("failure", [Reply(status=503), Reply(b"<html>")])
def test_a_failed_download_is_tried_again(sqlite_home, web, ecb_url, failure):
    good = web.answer
    web.answer = lambda request: good(request) if len(web.requests) > 1 else failure
    key = sqlite_home.receive(HEADER + "2024-03-07,16,USD\n")
    sqlite_home.run(key)
    assert sqlite_home.values("amount_eur") == [10]


def test_a_preview_downloads_nothing(sqlite_home, web, ecb_url):
    path = sqlite_home.write(HEADER + "2024-03-07,16,USD\n")
    assert "no copy" in sqlite_home.json("preview", path, status=3)["files"][0]["message"]
    assert not web.requests
