"""Links to the Launchpad, with a job's form filled in. A person still has to launch it."""

import json
from urllib.parse import quote_plus

import yaml
from pydantic import BaseModel

from timetiles_dagster.domain.wording import declining, sheet_label
from timetiles_dagster.store.jobs import IngestJob
from timetiles_dagster.ui import markdown
from timetiles_dagster.ui.page import Markdown, Page

MOST_LINKED = 20
SIGNATURE = "Dagster UI"


def form_name(job_name: str) -> str:
    return f"{job_name}_form"


def launchpad(label: str, job_name: str, comment: str, **form: object) -> str:
    config = {"ops": {form_name(job_name): {"config": form}}}
    text = yaml.safe_dump(config, sort_keys=False, allow_unicode=True)
    return _link(label, job_name, f"# {comment}\n{text}")


def letter_links(**choice: str) -> str:
    replay = launchpad("Replay dead letters", "replay", "Runs the file again.", **choice)
    dismiss = launchpad("Dismiss them", "dismiss", "Closes them. The file stays.", **choice)
    return f"{replay} · {dismiss}"


def blank_form(job_name: str, form: type[BaseModel]) -> str:
    """A link to the form, with each field's meaning in a comment."""
    lines = ["ops:", f"  {form_name(job_name)}:", "    config:"]
    for name, field in form.model_fields.items():
        lines += [f"      # {field.description}", f"      {name}: {json.dumps(field.default)}"]
    return _link("Open the form", job_name, "\n".join(lines))


def _link(label: str, job_name: str, config: str) -> str:
    # /guess finds the job in whichever code location has it.
    address = f"/guess/{job_name}/playground/setup?config={quote_plus(config, ':')}"
    return f"[{markdown.text(label)}]({address})"


def question_of(job: IngestJob) -> str:
    assert job.question
    return f"Job {job.id}, {sheet_label(job.file_name, job.sheet)}: {job.question.text}"


def answer_links(paused: list[IngestJob]) -> Page:
    """An entry for each sheet, as Dagster folds a longer text away."""
    return {
        f"answer_job_{job.id}": Markdown(" · ".join(_answers(job))) for job in paused[:MOST_LINKED]
    }


def _answers(job: IngestJob) -> list[str]:
    assert job.question
    about = f"{job.reason} in {job.file_key}"
    choices = {"Accept": []} if job.question.can_accept else dict[str, list[str]]()
    choices |= {answer: [answer] for answer in job.question.answers}
    approvals = [
        launchpad(
            label, "approve", f"Answers {about}", job_id=job.id, settings=settings, by=SIGNATURE
        )
        for label, settings in choices.items()
    ]
    decline = declining(landed=job.landed)
    return [
        *approvals,
        launchpad(decline, "reject", f"Declines {about}", job_id=job.id, by=SIGNATURE),
    ]
