import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]


def normal(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def imported_packages():
    for path in (ROOT / "timetiles_dagster").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.partition(".")[0]


def test_all_that_the_package_imports_is_declared_and_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [group for name, group in project["optional-dependencies"].items() if name != "dev"]
    declared = {normal(each) for group in (project["dependencies"], *extras) for each in group}
    providers = packages_distributions() | {"pydantic_core": ["pydantic"]}
    foreign = set(imported_packages()) - sys.stdlib_module_names - {"timetiles_dagster"}
    assert {name for name in foreign if not declared & set(map(normal, providers[name]))} == set()
    assert declared <= set(map(normal, (ROOT / "constraints.txt").read_text().splitlines()))
