import re

import pytest

from timetiles_dagster_tests.html_report.reading import scattered, table
from timetiles_dagster_tests.support.browser import keep_screenshot

pytestmark = pytest.mark.slow

STEPS = 8


@pytest.fixture(scope="module")
def screen():
    return {"width": 390, "height": 844, "has_touch": True, "is_mobile": True}


@pytest.fixture
def phone(sqlite_home, reader):
    sqlite_home.ingest(table(scattered(340)))
    reader.open(sqlite_home)
    return reader


def touch(phone, canvas, *fingers):
    """How far the page scrolls as each finger goes between two points, in shares of the canvas."""
    phone.page.eval_on_selector(canvas, "canvas => canvas.scrollIntoView({block: 'center'})")
    ways = [[phone.point(canvas, *end) for end in finger] for finger in fingers]
    _, top = phone.point(canvas, 0, 0)
    device = phone.page.context.new_cdp_session(phone.page)
    # The fingers rest before they lift, or the page would fly on.
    for step in [*range(STEPS), *[STEPS] * 4]:
        points = [
            {"id": n, "x": x + (to_x - x) * step / STEPS, "y": y + (to_y - y) * step / STEPS}
            for n, ((x, y), (to_x, to_y)) in enumerate(ways)
        ]
        kind = "touchMove" if step else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        phone.page.evaluate("new Promise(requestAnimationFrame)")
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    device.detach()
    return round(top - phone.point(canvas, 0, 0)[1])


def in_view(phone):
    return int(re.match(r"\d+", phone.text("#map-caption"))[0])


def test_a_swipe_scrolls_or_pans_and_sets_no_filter(phone):
    keep_screenshot(phone.page, "report-phone")
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 390
    for canvas in ("#map", "#timeline"):
        phone.page.focus(canvas)
        assert touch(phone, canvas, [(0.5, 0.9), (0.55, 0.1)]) > 50
        assert phone.text("#matches-of") == "events"
        touch(phone, canvas, [(0.8, 0.5), (0.3, 0.55)])
        assert phone.text("#matches-of") == "events"
    assert "Out of view" in phone.text("#map-caption")


def test_a_pinch_zooms_and_selects_nothing(phone):
    apart = [(0.45, 0.45), (0.15, 0.3)], [(0.55, 0.55), (0.9, 0.7)]
    together = [finger[::-1] for finger in apart]
    everything = in_view(phone)
    touch(phone, "#map", *apart)
    assert in_view(phone) < everything / 2
    touch(phone, "#map", *together)
    assert in_view(phone) == everything

    assert phone.text("#timeline-caption").startswith("Events per month")
    touch(phone, "#timeline", *apart)
    assert re.match("Events per week.*earlier and .* later", phone.text("#timeline-caption"))
    assert (phone.text("#matches-of"), phone.page.evaluate("visualViewport.scale")) == ("events", 1)


def test_a_finger_selects_by_a_tap_or_after_asking_to(phone):
    counts = [phone.matches]
    for canvas in ("#map", "#timeline"):
        phone.page.tap(f"{canvas}-draw")
        assert touch(phone, canvas, [(0.3, 0.2), (0.7, 0.8)]) == 0
        counts.append(phone.matches)
        assert touch(phone, canvas, [(0.5, 0.9), (0.5, 0.1)]) > 50
        assert phone.matches == counts[-1]
    assert counts[0] > counts[1] > counts[2] > 0
    phone.page.tap("#list summary >> nth=0")
    assert list(phone.cells) == ["title", "date", "lat", "lon"]
    keep_screenshot(phone.page, "report-phone-row")

    phone.page.tap("#reset")
    phone.page.tap("#map")
    assert 0 < phone.matches < 10
