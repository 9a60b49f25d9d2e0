"""What the README and the docs tell people to type."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from timetiles_dagster.cli import app
from timetiles_dagster_tests.support.home import UserHome

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
COMMANDS = typer.main.get_command(app).commands

# The environment is the one that runs the tests. `make test` would run them again, without end.
MAKE = """make() {
    [ "$1" = run ] || set -- --dry-run "$@"
    command make --old-file=.venv/.installed --old-file=.venv/.installed-dev "$@"
}"""


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", page.read_text(), re.S)


def with_blocks(language):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]


@pytest.fixture(scope="module")
def after_the_examples(tmp_path_factory):
    home = UserHome(tmp_path_factory.mktemp("examples"))
    for name in ("street-events.csv", "festivals.xlsx"):
        home.ingest((ROOT / "examples" / name).read_bytes(), name)
    return home.root


@pytest.fixture
def clone(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / ".venv").symlink_to(sys.prefix)
    return tmp_path


def run_in(clone, command):
    env = UserHome(clone / "unused").env
    del env["TIMETILES_HOME"]
    env["PATH"] = f"{Path(sys.executable).parent}:{env['PATH']}"
    done = subprocess.run(command, cwd=clone, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("page", with_blocks("sh"))
def test_a_pages_commands_run_in_their_order(page, clone, after_the_examples):
    if page.parent != ROOT:
        shutil.copytree(after_the_examples, clone / "timetiles-data")
    script = "\n".join([MAKE, *blocks(page, "sh")])
    run_in(clone, ["bash", "-e", "-o", "pipefail", "-c", script])


def test_our_definitions_merge_into_a_users_project(clone, after_the_examples):
    shutil.copytree(after_the_examples, clone / "timetiles-data")
    [example] = blocks(ROOT / "docs/ui.md", "python")
    (clone / "own.py").write_text(example)
    trial = """
import dagster as dg, own
dg.Definitions.validate_loadable(own.defs)
job = own.defs.resolve_implicit_global_asset_job_def()
result = job.execute_in_process(asset_selection=[own.visitors.key])
print(result.asset_materializations_for_node("visitors")[0].metadata["visitors"].value)
"""
    lines = set((ROOT / "examples/street-events.csv").read_text().splitlines()[1:])
    expected = sum(int(line.rpartition(",")[2] or 0) for line in lines)
    assert int(run_in(clone, [sys.executable, "-c", trial])) == expected


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_command_that_a_page_mentions_has_those_options(page):
    for mention in re.findall(r"`timetiles ([a-z][^`]*)`", page.read_text()):
        name, *words = shlex.split(mention)
        command = COMMANDS[name]
        if hasattr(command, "commands") and words:
            command = command.commands[words[0]]
        known = {option for parameter in command.params for option in parameter.opts}
        assert set(re.findall(r"--[\w-]+", mention)) <= known | {"--help"}, mention


def test_the_table_of_commands_has_them_all():
    table = (ROOT / "docs/commands.md").read_text()
    assert set(COMMANDS) <= set(re.findall(r"^\| `([\w-]+)", table, re.M))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            slugs = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in slugs, f"{path}#{anchor}"
