"""Send alerts to the user's URLs, and try again where that fails."""

import logging
import time
from datetime import timedelta
from typing import TYPE_CHECKING

from timetiles_dagster.project import Project
from timetiles_dagster.settings.home import Home
from timetiles_dagster.settings.loading import sound_settings
from timetiles_dagster.store.alerts import Alert, short_digest
from timetiles_dagster.store.tables import now

if TYPE_CHECKING:
    from apprise import Apprise

DELIVERY_LOCK = "alerts"
LONGEST_WAIT_SECONDS = 3600
# Chat services would make a mention or a link of these, wherever they stand.
DEFUSED = str.maketrans({"<": "‹", ">": "›", "@": "@\u2060"})


def deliver_alerts(project: Project, seconds: float) -> None:
    """Send what is due, for about this long. What fails stays for a later call."""
    settings = project.sound_settings
    # With no URLs to go by, an alert would pass for delivered.
    is_unsure = settings.mistake_in("alerts") or (
        settings.mistake_in() and not settings.alerts.urls
    )
    if is_unsure or not project.locks.try_take(DELIVERY_LOCK):
        return
    try:
        deadline = time.monotonic() + seconds
        urls = [url.get_secret_value() for url in settings.alerts.urls]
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
        if short_digest(url) in delivered:
            continue
        # A URL that has just failed is not waited for again, so that the others get their turn.
        if url not in failing and _send_alert(project, alert, url):
            delivered.append(short_digest(url))
        else:
            failing.add(url)
            missed.append(str(number))
    delay = project.sound_settings.retry_delay
    wait = min(delay * 2 ** min(alert.attempts, 20), LONGEST_WAIT_SECONDS)
    project.alerts.update(
        alert.id,
        delivered_to=delivered,
        attempts=alert.attempts + 1,
        due_at=now() + timedelta(seconds=wait) if missed else None,
        error=f"Not delivered yet to alert URL number {', '.join(missed)}." if missed else None,
    )


def _send_alert(project: Project, alert: Alert, url: str) -> bool:
    attachment = project.home.root / alert.attachment if alert.attachment else None
    service = service_at(url)
    path = str(attachment) if attachment and attachment.exists() else None
    return service is not None and send(service, alert.title, alert.body, path)


def send_at_once(home: Home, title: str, body: str) -> None:
    """For a trouble that keeps an alert from being stored."""
    for url in sound_settings(home.settings_file).alerts.urls:
        if service := service_at(url.get_secret_value()):
            send(service, title, body)


def service_at(url: str) -> "Apprise | None":
    """None if Apprise does not understand the URL."""
    import apprise

    # Its messages can quote a URL, with the token in it.
    logging.getLogger("apprise").disabled = True
    service = apprise.Apprise(asset=apprise.AppriseAsset(app_id="TimeTiles", async_mode=False))
    return service if service.add(url) else None


def send(service: "Apprise", title: str, body: str, attachment: str | None = None) -> bool:
    import apprise

    return bool(
        service.notify(
            title=f"TimeTiles: {' '.join(title.split())}".translate(DEFUSED),
            body=body.translate(DEFUSED),
            notify_type=apprise.NotifyType.WARNING,
            body_format=apprise.NotifyFormat.TEXT,
            attach=attachment,
        )
    )
