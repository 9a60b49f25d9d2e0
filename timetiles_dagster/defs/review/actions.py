"""What a person can launch from the UI. A file that needs a run then gets it from a sensor."""

import dagster as dg

from timetiles_dagster.defs.action import action
from timetiles_dagster.defs.review import forms
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.outputs.combination import facts_of
from timetiles_dagster.project import Project
from timetiles_dagster.review import answers, approval, corrections, dead_letters, pairs
from timetiles_dagster.review import decisions as review
from timetiles_dagster.review.answer_checks import ContradictionError
from timetiles_dagster.review.rebuild import rebuild as rebuild_dataset
from timetiles_dagster.stages.events.withdrawal import repair as repair_datasets
from timetiles_dagster.ui.page import MOST_ROWS


@action(forms.Approval)
def approve(project: Project, form: forms.Approval) -> list[str]:
    """Answers a question, for every sheet of the dataset that waits with it. They then run."""
    try:
        done = approval.approve(
            project,
            [form.job_id],
            form.settings,
            form.by,
            confirm=form.confirm,
            only=form.only,
            reason=form.reason or None,
        )
    except ContradictionError as warning:
        raise warning.unconfirmed("launch it with `confirm: true`") from None
    project.files.make_due(done.file_keys)
    return [*done.in_words(), *["What is settled runs in a few seconds."] * bool(done.settled)]


@action(forms.Rejection)
def reject(project: Project, form: forms.Rejection) -> list[str]:
    """Leaves a paused sheet out of its dataset."""
    return review.reject(project, [form.job_id, *form.also], form.by)


@action(forms.Letters)
def replay(project: Project, form: forms.Letters) -> list[str]:
    """Runs the files of dead letters again, after the settings or the code were mended."""
    keys = dead_letters.replay(project, dead_letters.choose(project, form.choice()))
    project.files.make_due(keys)
    return [f"{key} runs again in a few seconds." for key in keys] or ["No open letter matches."]


@action(forms.Dismissal)
def dismiss(project: Project, form: forms.Dismissal) -> list[str]:
    """Closes dead letters that need nothing more. Their files stay stored."""
    return [f"Letters dismissed: {dead_letters.dismiss(project, form.choice(), form.by):,}."]


@action(forms.Undoing)
def undo(project: Project, form: forms.Undoing) -> list[str]:
    """Takes an import back, as if the file had never come."""
    return [
        *review.undo(project, form.file_key.split() or [""], form.by),
        f"Undid {form.file_key}.",
    ]


@action(forms.OfDataset)
def rebuild(project: Project, form: forms.OfDataset) -> list[str]:
    """Works a dataset out again from its stored files, under today's settings."""
    done = rebuild_dataset(project, form.dataset)
    project.files.make_due(done.keys_to_run)
    count = f"It has {done.events_after:,} events, from {done.events_before:,}."
    if done.keys_to_run:
        count += f" Files that run next and may add more: {len(done.keys_to_run):,}."
    return [*done.notes, count]


@action(dg.Config)
def repair(project: Project, _form: dg.Config) -> list[str]:
    """Finishes what a crash cut off, and has combined datasets catch up. A sensor launches it."""
    return [*repair_datasets(project), *review.finish_undos(project)]


@action(forms.Listing)
def list_answers(project: Project, form: forms.Listing) -> list[str]:
    """Logs the answers that datasets remember from reviews."""
    found = answers.remembered_answers(project, form.dataset or None)
    lines = [
        f"{each.dataset}: {each.assignment}, for {each.file_key or 'a purged file'}"
        for each in found
    ]
    return lines or ["No answer is remembered."]


@action(forms.Forgetting)
def forget_answers(project: Project, form: forms.Forgetting) -> list[str]:
    """Has later files asked again. Those that have landed stay as they were read."""
    if bool(form.keys) == form.all:
        raise UsageError("Give either `keys` or `all`. The job list_answers shows the keys.")
    return answers.forget_answers(project, form.dataset, form.keys or None, form.by)


@action(forms.Correcting)
def correct(project: Project, form: forms.Correcting) -> list[str]:
    """Changes or hides one event, whatever later files say, or takes that back."""
    values, how = corrections.parse_values(form.values), {"hide": form.hide, "clear": form.clear}
    return corrections.correct(project, form.dataset, form.event_id, form.by, values, **how)


@action(forms.OfDataset)
def list_corrections(project: Project, form: forms.OfDataset) -> list[str]:
    """Logs a dataset's corrections, with who made each and when."""
    found = corrections.list_corrections(project, form.dataset, cleared_too=True)
    lines = [" | ".join(filter(None, corrections.in_words(each))) for each in found]
    return lines or ["No event is corrected."]


@action(forms.Pair)
def join_events(project: Project, form: forms.Pair) -> list[str]:
    """Makes two events of a combined dataset one, whatever later files say."""
    return pairs.rule(project, form.dataset, form.event, form.other, form.by, joins=True)


@action(forms.Pair)
def part_events(project: Project, form: forms.Pair) -> list[str]:
    """Keeps two events of a combined dataset apart, whatever later files say."""
    return pairs.rule(project, form.dataset, form.event, form.other, form.by, joins=False)


@action(forms.Pair)
def forget_rulings(project: Project, form: forms.Pair) -> list[str]:
    """Takes back what people have said of two events, so that matching decides again."""
    return pairs.rule(project, form.dataset, form.event, form.other, form.by, joins=None)


@action(forms.OfDataset)
def list_pairs(project: Project, form: forms.OfDataset) -> list[str]:
    """Logs a combined dataset's 200 likeliest doubtful pairs, and why each stays apart."""
    lines = [
        "\n".join([pair["message"], *(" | ".join(facts_of(each)) for each in pair["events"])])
        for pair in pairs.list_pairs(project, form.dataset, MOST_ROWS)
    ]
    return lines or ["No pair is in doubt."]


ON_EVENTS = [correct, list_corrections, join_events, part_events, forget_rulings, list_pairs]
"""Their runs hold ids and values, but name no file."""
ACTIONS = [
    *(approve, reject, replay, dismiss, undo, rebuild, repair, list_answers, forget_answers),
    *ON_EVENTS,
]
