"""The date format of each column, settled with the help of the table's other columns."""

import re
from collections import Counter

from timetiles_dagster.domain.columns.profile import ColumnProfile
from timetiles_dagster.domain.dates import DateFormat, DateOrder, settle_format
from timetiles_dagster.domain.dates.facts import DateFacts
from timetiles_dagster.domain.dates.format import CENTURY_NOTE, format_answer
from timetiles_dagster.domain.dates.languages import month_words
from timetiles_dagster.domain.dates.yearless import examine_yearless, month_and_number
from timetiles_dagster.domain.folding import words_of
from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.reading.years import with_calendar
from timetiles_dagster.domain.roles.context import Columns, Context
from timetiles_dagster.domain.values.cells import quote


def parts_format(parts: Columns, context: Context) -> DateFormat:
    """Beside years such as 1631, 79 is the year 79. Otherwise it is short for 1979."""
    years = parts[0]
    written = [int(m[1]) for each in years.samples if (m := re.fullmatch(r"(\d{1,4})\D?", each))]
    early = any(100 <= year < 1900 for year in written)
    names = [
        word for month in parts[1:2] for each in month.samples if (word := "".join(words_of(each)))
    ]
    facts = DateFacts(
        years=Counter(year for year in written if year >= 100),
        month_words=[word for word in names if word in month_words()],
    )
    format = _noted(
        with_calendar(DateFormat(early_years=early), years, facts, context), years, context
    )
    if any(year < 100 for year in written) and format.calendar == "gregorian":
        note = "Years below 100 are read as written." if early else CENTURY_NOTE
        context.notes.append(f'column "{years.name}": {note}')
    return format


def role_format(column: ColumnProfile, years: ColumnProfile | None, context: Context) -> DateFormat:
    """For the start or the end. A doubt becomes a question."""
    settled = _settle_incomplete(column, years, context) or _settle(column, context, numeric=True)
    return _noted(settled, column, context)


def _noted(settled: DateFormat | Question, column: ColumnProfile, context: Context) -> DateFormat:
    if isinstance(settled, DateFormat):
        context.notes += settled.notes
        return settled.model_copy(update={"notes": []})
    context.questions.append(settled)
    # This is the format if the question is one that can be accepted as it stands.
    return DateFormat(order=context.options.date_order)


def other_format(column: ColumnProfile, context: Context, numeric: bool) -> DateFormat:
    """For a column with no role. In doubt it has no order, and nothing is asked."""
    settled = _settle(column, context, numeric)
    return (
        DateFormat() if isinstance(settled, Question) else settled.model_copy(update={"notes": []})
    )


def _settle_incomplete(
    column: ColumnProfile, years: ColumnProfile | None, context: Context
) -> DateFormat | Question | None:
    """For a column of Mar-24 or of 13 March. None for any other."""
    if column.dates.readable or context.options.for_column(column.name).date_format:
        return None
    where = f'column "{column.name}": {quote(column.samples[:1])}'
    if months := month_and_number(column.samples):
        pattern, numbers = months
        beside = {sample[-2:] for sample in years.samples} if years else set()
        if numbers <= beside or any(not 1 <= int(number) <= 31 for number in numbers):
            note = f"{where} is read as a month and its year. {CENTURY_NOTE}"
            return DateFormat(pattern=pattern, notes=[note])
        if not years:
            return Question(
                reason="ambiguous_date_order",
                text=f"{where} can be a month and its year, or a day with no year.",
                choices={format_answer(column.name, pattern): "A month and its year"}
                | context.date_choices(column),
            )
    if not (facts := examine_yearless(column.samples)):
        return None
    if not years:
        return Question(
            reason="no_date_column",
            text=f"{where} has no year, and no column gives one. Add a column named year.",
            choices=context.date_choices(column),
        )
    order = context.options.date_order
    settled = settle_format(facts, column.name, order=order, pattern=None, numeric=False)
    if isinstance(settled, DateFormat):
        facts = facts.model_copy(update={"years": years.dates.years})
        settled = with_calendar(settled, column, facts, context)
    if isinstance(settled, Question):
        return settled
    note = f'{where} takes its year from "{years.name}".'
    return settled.model_copy(update={"yearless": True, "notes": [*settled.notes, note]})


def _settle(column: ColumnProfile, context: Context, numeric: bool) -> DateFormat | Question:
    settled = _settle_order(column, context, numeric)
    if isinstance(settled, Question):
        return settled
    return with_calendar(settled, column, column.dates, context)


def _settle_order(column: ColumnProfile, context: Context, numeric: bool) -> DateFormat | Question:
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
