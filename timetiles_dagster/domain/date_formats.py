"""The date format of each column, settled with the help of the table's other columns."""

import re

from timetiles_dagster.domain.dates import DateFormat, DateOrder, settle_format
from timetiles_dagster.domain.profile import ColumnProfile
from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.roles.context import Context


def role_format(column: ColumnProfile, context: Context) -> DateFormat:
    """For the start or the end. A doubt becomes a question."""
    settled = _settle(column, context, numeric=True)
    if isinstance(settled, DateFormat):
        context.notes += settled.notes
        return settled.model_copy(update={"notes": []})
    answers = [
        f"columns.{column.name}.{answer}" if answer.startswith("date_format=") else answer
        for answer in settled.answers
    ]
    context.questions.append(settled.model_copy(update={"answers": answers}))
    # This is the format if the question is one that can be accepted as it stands.
    return DateFormat(order=context.options.date_order)


def other_format(column: ColumnProfile, context: Context, numeric: bool) -> DateFormat:
    """For a column with no role. In doubt it has no order, and nothing is asked."""
    settled = _settle(column, context, numeric)
    return (
        DateFormat() if isinstance(settled, Question) else settled.model_copy(update={"notes": []})
    )


def _settle(column: ColumnProfile, context: Context, numeric: bool) -> DateFormat | Question:
    def with_order(order: DateOrder | None) -> DateFormat | Question:
        pattern = context.options.for_column(column.name).date_format
        return settle_format(
            column.dates, column.name, order=order, pattern=pattern, numeric=numeric
        )

    settled = with_order(context.options.date_order)
    facts = column.dates
    if isinstance(settled, DateFormat) or facts.day_first or facts.month_first:
        return settled
    proofs = _proofs(facts.ambiguous_without_dots or "", context)
    if len(proofs) != 1:
        return settled
    [(order, proof)] = proofs.items()
    borrowed = with_order(order)
    if isinstance(borrowed, Question):
        return borrowed
    note = f'column "{column.name}": Day and month are read in the order that {proof} shows.'
    return borrowed.model_copy(update={"notes": [note, *borrowed.notes]})


def _proofs(sample: str, context: Context) -> dict[DateOrder, str]:
    """The orders that other columns prove, among those that write their dates in the same way."""
    proofs: dict[DateOrder, str] = {}
    for column in context.columns:
        facts = column.dates
        samples: dict[DateOrder, str | None] = {"dmy": facts.day_first, "mdy": facts.month_first}
        for order, proof in samples.items():
            if proof and 2 * facts.readable > facts.values and _shape(proof) == _shape(sample):
                proofs.setdefault(order, f'{proof} in "{column.name}"')
    return proofs


def _shape(date: str) -> tuple[str, int] | None:
    """The separator, and the length of the year."""
    match = re.search(r"\d\d?([-/.])\d\d?\1(\d+)", date)
    return (match[1], len(match[2])) if match else None
