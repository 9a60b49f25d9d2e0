"""The alert URLs. Each goes by its number, as any part of one may be a secret."""

import socket
from functools import partial

from timetiles_dagster.doctor.findings import OUTSIDE_FAULT, Check
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.review import alert_delivery
from timetiles_dagster.settings.model import AlertSettings

ADVICE = "Check its host and credentials, and that this machine can reach it."


def alert_checks(alerts: AlertSettings, *, send: bool) -> list[Check]:
    checks = [
        Check(
            f"alert URL {number}",
            partial(_check_url, url.get_secret_value(), send=send),
            OUTSIDE_FAULT,
            ADVICE,
        )
        for number, url in enumerate(alerts.urls, 1)
    ]
    return checks or [Check("alerts", partial(_check_none, send=send), OUTSIDE_FAULT)]


def _check_none(*, send: bool) -> str:
    if send:
        raise UsageError("Nothing was sent, as there is no URL. Add one to `alerts.urls`.")
    return "There is no URL in `alerts.urls`, so alerts show only in `status` and the UI."


def _check_url(url: str, *, send: bool) -> str:
    service = alert_delivery.service_at(url)
    if service is None:
        raise UsageError(
            "Apprise does not understand it, so nothing was sent. Write it as its service needs, "
            "such as mailtos://USER:PASSWORD@DOMAIN or, for a webhook, jsons://HOST/PATH. "
            "https://github.com/caronc/apprise lists them all."
        )
    kind = " and ".join(str(each.service_name) for each in service)
    if not send:
        return f"Apprise takes it for {kind}. Nothing was sent: --send-test-alert tries that."
    body = f"`timetiles doctor` on {socket.gethostname()} sent this. Nothing needs doing."
    if not alert_delivery.send(service, "a test alert", body):
        raise UsageError(f"The test alert, by {kind}, was not delivered. {ADVICE}")
    return f"A test alert was sent, by {kind}."
