"""The transforms that need nothing but the table."""

from collections.abc import Callable
from typing import Any

from timetiles_dagster.domain.transforms import reshaping_options as options
from timetiles_dagster.domain.transforms.reshaping import (
    casts,
    columns,
    filters,
    group,
    nested,
    parts,
    text,
    unpivot,
)
from timetiles_dagster.domain.transforms.reshaping.draft import Draft
from timetiles_dagster.domain.transforms.step import Step, StepInput

_PLANS: dict[type, Callable[[Any, Draft], None]] = {
    options.Rename: columns.rename,
    options.Drop: columns.drop,
    options.Constant: columns.constant,
    options.Cast: casts.cast,
    options.ParseDate: casts.parse_date,
    options.Trim: text.trim,
    options.Case: text.case,
    options.Replace: text.replace,
    options.StripHtml: text.strip_html,
    options.MapValues: text.map_values,
    options.Extract: parts.extract,
    options.Split: parts.split,
    options.Concatenate: parts.concatenate,
    options.ParseJson: nested.take,
    options.Take: nested.take,
    options.Unpivot: unpivot.unpivot,
    options.Group: group.group,
    options.Filter: filters.filter_rows,
}


def plan_reshaping(transform: options.Reshaping, step_input: StepInput) -> Step:
    draft = Draft(step_input)
    _PLANS[type(transform)](transform, draft)
    return draft.step()
