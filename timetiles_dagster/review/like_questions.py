"""Which paused sheets wait with the same question."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from timetiles_dagster.stages.questions import MANY_IDENTICAL, REPEATED_EXPORT, SCHEMA_CHANGE
from timetiles_dagster.store.jobs import IngestJob

REMEMBERED_ACCEPTANCES = {
    MANY_IDENTICAL: {"review": {"identical_share": 1.0}, "checks": {"duplicate_share": 1.0}},
    REPEATED_EXPORT: {"review": {"lookalike_share": 1.0}},
}
"""The settings that accepting these amounts to. Any other acceptance is not remembered."""


def likeness(job: IngestJob) -> Hashable:
    """The same for two sheets if each answer to one is an answer to the other."""
    question, scope = job.question, None
    assert question
    if question.reason == SCHEMA_CHANGE or (question.can_retry and not question.choices):
        scope = question.subject or question.text
    elif question.can_accept and question.reason not in REMEMBERED_ACCEPTANCES:
        # Whoever has seen one file's losses has not seen another's.
        scope = job.file_key
    return job.dataset_id, question.reason, frozenset(question.choices), question.rebuild, scope


def like_groups(paused: Iterable[IngestJob]) -> list[list[IngestJob]]:
    """In order of arrival. Those that have landed stand apart, as rejecting keeps their events."""
    groups = defaultdict(list)
    for job in paused:
        groups[likeness(job), job.landed].append(job)
    return list(groups.values())
