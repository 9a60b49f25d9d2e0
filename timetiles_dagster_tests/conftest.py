import gc
import itertools
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from timetiles_dagster.domain import secrets
from timetiles_dagster.stages.read import cells
from timetiles_dagster_tests.support.home import UserHome
from timetiles_dagster_tests.support.postgres import Postgres
from timetiles_dagster_tests.support.web import WebServer

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Besides those that are marked, all that need PostgreSQL are for `make test-slow`."""
    for item in items:
        chosen = getattr(item, "callspec", None) and item.callspec.params.get("new_home")
        if "postgres" in item.fixturenames or chosen == "postgresql":
            item.add_marker(pytest.mark.slow)
    # These are long and mostly wait. One worker takes them in turn while the others compute.
    items.sort(key=lambda item: not starts_a_daemon(item))


def starts_a_daemon(item):
    return not {"up", "dg_dev"}.isdisjoint(item.function.__code__.co_names)


def pytest_collection_finish():
    """Modules and tests stay to the end, so searching them for garbage is wasted."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def no_secret_is_known_yet(monkeypatch):
    """Or else one test's settings would mask what leaks in the next."""
    monkeypatch.setattr(secrets, "_known", set())


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture(params=["sqlite", "postgresql"])
def new_home(request, tmp_path):
    """Makes empty homes, on each database in turn."""
    server = request.getfixturevalue("postgres") if request.param == "postgresql" else None
    numbers = itertools.count()

    def make():
        url = server and databases.enter_context(server.temporary_database())
        home = UserHome(tmp_path / str(next(numbers)), url)
        home.configure()
        return home

    with ExitStack() as databases:
        yield make


@pytest.fixture
def home(new_home):
    return new_home()


@pytest.fixture
def sqlite_home(tmp_path):
    """For what does not depend on the database."""
    home = UserHome(tmp_path)
    home.configure()
    return home


@pytest.fixture
def postgresql_home(tmp_path, postgres):
    """For what takes too long to try on both."""
    with postgres.temporary_database() as url:
        yield UserHome(tmp_path, url)


@pytest.fixture
def parsed(monkeypatch):
    """The content of each file, each time that a sheet of it is parsed."""
    contents, read_sheet = [], cells.read_sheet

    def spy(path, *rest):
        contents.append(path.read_text(errors="replace"))
        return read_sheet(path, *rest)

    monkeypatch.setattr(cells, "read_sheet", spy)
    return contents


@pytest.fixture
def web():
    with WebServer() as server:
        yield server
