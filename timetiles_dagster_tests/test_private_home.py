import shutil

import pytest

pytestmark = pytest.mark.slow

ROWS = "date,title\n2024-03-01,Fair\n"


@pytest.fixture
def home(sqlite_home):
    sqlite_home.prefix = ["sh", "-c", 'umask 0; exec "$@"', "sh"]
    sqlite_home.root.chmod(0o755)
    return sqlite_home


def open_to_others(*paths):
    return sorted(path.name for path in paths if path.stat().st_mode & 0o077)


@pytest.mark.parametrize("is_prepared", [False, True], ids=["made by us", "made with settings"])
def test_a_new_home_is_for_its_user_alone(home, is_prepared):
    if not is_prepared:
        shutil.rmtree(home.root)
    home.cli("ingest", home.write(ROWS))
    assert open_to_others(home.root) == []
    assert open_to_others(*home.root.iterdir()) == ["timetiles.yaml"] * is_prepared


def test_a_folder_that_serves_more_keeps_its_mode_and_our_part_is_private(home):
    home.write("", "notes.txt", home.root)
    home.cli("ingest", home.write(ROWS))
    assert open_to_others(home.root, *home.root.iterdir()) == [
        "home",
        "notes.txt",
        "timetiles.yaml",
    ]


def test_a_home_that_its_user_has_opened_stays_open_and_doctor_says_so(home):
    home.cli("status")
    for folder in (home.root, home.root / "files"):
        folder.chmod(0o755)
    home.cli("status")
    assert "Every user can read it. To end that: chmod 700" in home.cli("doctor").stdout
