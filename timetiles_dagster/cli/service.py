"""Runs a module, such as Dagster's daemon, as a child that ends with `timetiles up`."""

import runpy
import sys

from timetiles_dagster.runner.children import end_with_parent

if __name__ == "__main__":
    end_with_parent()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__")
