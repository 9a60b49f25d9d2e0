import pytest


@pytest.fixture
def feed(sqlite_home, web):
    """Pulls a URL source of the server `web`, and runs what came."""

    def pull(address="/feed", dataset=None, **settings):
        source = {"type": "url", "dataset": "things", "url": f"http://{web.address}{address}"}
        sqlite_home.configure(dataset, sources={"feed": source | settings})
        return sqlite_home.pull("feed")

    return pull
