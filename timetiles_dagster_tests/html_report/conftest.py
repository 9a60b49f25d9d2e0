import pytest

from timetiles_dagster_tests.html_report.reading import Reader
from timetiles_dagster_tests.support.browser import open_page


@pytest.fixture(scope="module")
def screen():
    """A module overrides this for another device."""
    return {"width": 1440, "height": 1000}


@pytest.fixture(scope="module")
def browser(screen):
    with open_page(**screen) as page:
        yield Reader(page)


@pytest.fixture
def reader(browser, screen):
    browser.faults.clear()
    browser.requests.clear()
    browser.page.set_viewport_size({side: screen[side] for side in ("width", "height")})
    yield browser
    assert browser.faults == []
    assert browser.requests == []
