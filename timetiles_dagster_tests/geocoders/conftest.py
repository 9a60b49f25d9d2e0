import pytest

from timetiles_dagster.geocoders.gazetteer import Gazetteer


@pytest.fixture(scope="session")
def gazetteer():
    """On the index in the user's cache folder, which is built once for all runs."""
    gazetteer = Gazetteer()
    yield gazetteer
    gazetteer.close()
