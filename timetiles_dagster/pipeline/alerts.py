"""One alert for each file that needs a person, and the delivery of all alerts."""

import hashlib
import logging
import time
from datetime import timedelta

from timetiles_dagster.domain.status import WITHDRAWN, Status
from timetiles_dagster.pipeline.checks import CHECKS, REJECTED_ROWS, problems
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.store.alerts import Alert
from timetiles_dagster.store.files import File
from timetiles_dagster.store.tables import now

DELIVERY_LOCK = "alerts"
LONGEST_WAIT_SECONDS = 3600
MOST_PROBLEMS = 20
HEADLINES = {Status.DEAD_LETTERED: "was set aside", Status.NEEDS_REVIEW: "waits for review"}
# Chat services would make a mention or a link of these, wherever they stand.
DEFUSED = str.maketrans({"<": "‹", ">": "›", "@": "@\u2060"})


def announce_files(project: Project) -> None:
    for file in project.files.unannounced():
        found = [] if file.status in WITHDRAWN else _problems(project, file)
        body = "\n\n".join(found[:MOST_PROBLEMS])
        with project.db.transaction():
            if found:
                title = f"{file.name} {HEADLINES.get(file.status, 'failed a check')}"
                key = f"file {file.key} {_digest(body)}"
                project.alerts.raise_once(key, title, f"{body}\n\nFile key: {file.key}")
            project.files.mark_announced(file)


def _problems(project: Project, file: File) -> list[str]:
    checks = (check for check in CHECKS if check.name != REJECTED_ROWS)
    found = [problem for check in checks for problem in problems(project, check, file)]
    # Going by the open letters keeps a feed's known bad rows from alerting every night.
    for group in project.letters.groups(file.id):
        if group.kind in ("row", "payload"):
            first = project.letters.get(group.first_id)
            found.append(
                f"Rows rejected as {group.reason}: {group.letters:,}, such as row "
                f"{first.row_number}: {first.message}\n"
                f"List them with: timetiles dead-letters list --file {file.key}"
            )
    return list(dict.fromkeys(found))


def deliver_alerts(project: Project, seconds: float) -> None:
    """Send what is due, for about this long. What fails stays for a later call."""
    if not project.locks.try_take(DELIVERY_LOCK):
        return
    try:
        deadline = time.monotonic() + seconds
        urls = [url.get_secret_value() for url in project.settings.alerts.urls]
        failing: set[str] = set()
        for alert in project.alerts.due():
            _deliver(project, alert, urls, failing)
            if time.monotonic() > deadline:
                break
    finally:
        project.locks.release(DELIVERY_LOCK)


def _deliver(project: Project, alert: Alert, urls: list[str], failing: set[str]) -> None:
    delivered, missed = list(alert.delivered_to), []
    for number, url in enumerate(urls, 1):
        if _digest(url) in delivered:
            continue
        # A URL that has just failed is not waited for again, so that the others get their turn.
        if url not in failing and _send(project, alert, url):
            delivered.append(_digest(url))
        else:
            failing.add(url)
            missed.append(str(number))
    wait = min(project.settings.retry_delay * 2 ** min(alert.attempts, 20), LONGEST_WAIT_SECONDS)
    project.alerts.update(
        alert.id,
        delivered_to=delivered,
        attempts=alert.attempts + 1,
        due_at=now() + timedelta(seconds=wait) if missed else None,
        error=f"Not delivered yet to alert URL number {', '.join(missed)}." if missed else None,
    )


def _send(project: Project, alert: Alert, url: str) -> bool:
    import apprise

    # Its messages can quote a URL, with the token in it.
    logging.getLogger("apprise").disabled = True
    attachment = project.home.root / alert.attachment if alert.attachment else None
    service = apprise.Apprise(asset=apprise.AppriseAsset(app_id="TimeTiles", async_mode=False))
    return service.add(url) and bool(
        service.notify(
            title=f"TimeTiles: {' '.join(alert.title.split())}".translate(DEFUSED),
            body=alert.body.translate(DEFUSED),
            notify_type=apprise.NotifyType.WARNING,
            body_format=apprise.NotifyFormat.TEXT,
            attach=str(attachment) if attachment and attachment.exists() else None,
        )
    )


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
