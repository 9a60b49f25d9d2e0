"""Links to the Launchpad, with a job's form filled in. A person still has to launch it."""

import json
from collections.abc import Iterator
from urllib.parse import quote_plus

import yaml
from pydantic import BaseModel

from timetiles_dagster.domain.wording import approvals, declining, sheet_label
from timetiles_dagster.review.like_questions import like_groups
from timetiles_dagster.store.jobs import IngestJob
from timetiles_dagster.ui import markdown
from timetiles_dagster.ui.page import FOLDED_FROM, Markdown, Page

MOST_LINKED = 20
MOST_REJECTED_AT_ONCE = 200
"""With more ids, a link would be too long for a proxy."""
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
    """An entry for each set of like sheets. It goes on in another where Dagster would fold it."""
    page: Page = {}
    for group in like_groups(paused):
        first, *links = _answers(group)
        texts = [first if len(group) == 1 else f"For {len(group):,} like sheets: {first}"]
        for link in links:
            if len(joined := f"{texts[-1]} · {link}") < FOLDED_FROM:
                texts[-1] = joined
            else:
                texts.append(link)
        for part, text in enumerate(texts, 1):
            page[f"answer_job_{group[0].id}" + f"_{part}" * (part > 1)] = Markdown(text)
    return page


def _answers(group: list[IngestJob]) -> Iterator[str]:
    job, *others = group[:MOST_REJECTED_AT_ONCE]
    question, about = job.question, f"job {job.id}, in {job.file_key}"
    assert question
    if question.rebuild:
        # By today's name, as the dataset may have been renamed since.
        name = job.file_dataset if question.rebuild == job.file_dataset else job.dataset
        yield launchpad(f"Rebuild {name}", "rebuild", f"Settles {about}", dataset=name)
    for label, settings in approvals(question):
        form = {"settings": settings, "reason": question.reason, "confirm": False}
        yield launchpad(label, "approve", f"Answers {about}", job_id=job.id, **form, by=SIGNATURE)
    also = {"also": [each.id for each in others]} if others else {}
    label = declining(landed=job.landed, sheets=1 + len(others))
    yield launchpad(label, "reject", f"Declines {about}", job_id=job.id, **also, by=SIGNATURE)
