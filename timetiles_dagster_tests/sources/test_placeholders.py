from datetime import UTC, datetime

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from timetiles_dagster.domain.incremental.filling import Values
from timetiles_dagster.domain.incremental.request import filled, filled_url
from timetiles_dagster.domain.incremental.watermark import Mark
from timetiles_dagster.settings.loading import sound_settings

# In Berlin it is 1 April, and the clocks went forward the day before.
VALUES = Values(datetime(2024, 3, 31, 22, 30, 15, 250_000, UTC), "Europe/Berlin")


def at(watermark):
    return VALUES._replace(watermark=Mark.stated(watermark))


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("{{ today }}", "2024-04-01"),
        ("{{now}}", "2024-04-01T00:30:15+02:00"),
        ("{{ now - 1d }}", "2024-03-31T00:30:15+01:00"),
        ("{{ now - 24h }}", "2024-03-30T23:30:15+01:00"),
        ("{{ today - 1mo }}..{{ today+1y }}", "2024-03-01..2025-04-01"),
        ("{{ today | utc }}", "2024-03-31T22:00:00Z"),
        ("{{ now | epoch }} {{ now | epoch_ms }}", "1711924215 1711924215250"),
        ("{{ now - 2w | %d.%m.%Y %H:%M }}", "18.03.2024 00:30"),
        ('{"a":{{{ today }}}}', '{"a":{2024-04-01}}'),
        ("{{ '{{' }} now }}", "{{ now }}"),
    ],
)
def test_a_date_is_relative_to_now_in_the_sources_zone(text, sent):
    assert filled(text, VALUES) == sent


@pytest.mark.parametrize("text", ["{a{b}}", "{{query}}", "{{#row}}{{ row }}", "{{", "{now}", "5%"])
def test_other_text_goes_out_as_it_is(text):
    assert filled({"a": [text, 1, None]}, VALUES) == {"a": [text, 1, None]}
    assert filled_url(f"http://a/?b={text}&", VALUES) == f"http://a/?b={text}&"


@pytest.mark.parametrize(
    ("watermark", "rest", "sent"),
    [
        ("2024-03-01T00:02:00.120+05:30", "- 5m", "2024-02-29T23:57:00.120+05:30"),
        ("2024-03-01 00:02", "- 5m", "2024-02-29 23:57"),
        ("2024-03-01", "- 1d", "2024-02-29"),
        ("20240301", "- 1d", "20240229"),
        ("1711924215250", "- 1m", "1711924155250"),
        ("1711924215", "| date", "2024-04-01"),
        ("2024-03-01T12:00:00", "| iso", "2024-03-01T12:00:00"),
        ("2024-03-01T12:00:00", "| utc", "2024-03-01T11:00:00Z"),
        ("9" * 40, "- 9", "9" * 39 + "0"),
    ],
)
def test_an_overlap_keeps_the_feeds_own_spelling(watermark, rest, sent):
    assert filled(f"{{{{ watermark {rest} }}}}", at(watermark)) == sent


def test_the_first_fetch_sends_the_start_or_leaves_the_parameter_out():
    url, body = "http://a/?x={{ watermark - 1d }}&y=1", {"a": {"x": "{{watermark}}"}, "y": 1}
    assert (filled_url(url, VALUES), filled(body, VALUES)) == ("http://a/?y=1", {"a": {}, "y": 1})
    assert filled_url(url, VALUES.starting_at("{{ today - 1w }}")) == "http://a/?x=2024-03-25&y=1"


@settings(max_examples=50)
@given(st.lists(st.sampled_from([*'&"#?/+%= ä\\', "{{ now }}", "${HOME}", "%41"]), min_size=1))
def test_a_feeds_value_stays_text(pieces):
    values = at(text := "".join(pieces))
    url = httpx.URL(filled_url("http://a/{{ today | %Y/%m }}?x={{ watermark }}&y=1", values))
    assert (url.path, url.params.multi_items()) == ("/2024/04", [("x", text), ("y", "1")])
    assert filled({"x": ["<{{ watermark }}>"]}, values) == {"x": [f"<{text}>"]}


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["params:", '  a: "{{ tody }}"'], "params.a: a placeholder starts with now"),
        (["params:", '  a: "{{ since | date }}"'], 'not with "since"'),
        (["params:", '  a: "{{ now - 7 }}"'], "needs one of the units"),
        (["params:", '  a: "{{ now - 7d }"'], "cannot be read"),
        (["params:", '  a: "{{ now | dtae }}"'], '"dtae" is no format'),
        (["params:", '  a: "{{ now | %Q }}"'], "the code %Q"),
        (["params:", '  a: "{{ now - 9999y }}"'], "beyond the years"),
        (["params:", "  a: {{ now }}"], "in quotes"),
        (["headers:", '  a: "{{ now }}"'], "`params` or `body` alone"),
        (["body:", "  a:", "    - 1", '    - "{{ watermark }}"'], "body.a.1: name its column"),
        (["watermark: {column: c}"], "put `{{ watermark }}` into"),
        (["watermark: {column: c}", 'body: {a: "c > {{ watermark }}"}'], "`watermark.start`"),
        (["watermark: {column: c, start: x}", 'body: "{{ watermark | date }}"'], "is no date"),
        (['url: "http://{{ today }}.a/"'], "not in the host"),
        (['body: {a: "{{ watermark }}"}', "dataset: whole", "watermark: {column: c}"], "remove"),
    ],
)
def test_a_mistake_names_its_line(tmp_path, lines, words):
    url = [] if lines[0].startswith("url") else ["url: http://a/"]
    own = "\n    ".join(["  a:", "type: url", *url, *lines])
    text = f"datasets:\n  whole: {{snapshot: all}}\nsources:\n{own}"
    (path := tmp_path / "timetiles.yaml").write_text(text)
    found = sound_settings(path)
    [mistake] = found.mistakes
    assert f"line {len(text.splitlines())}: " in mistake.text and words in mistake.text
    assert found.sources == {}
