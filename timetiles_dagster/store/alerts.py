"""`alerts`: what people are told, kept until it has been delivered."""

import hashlib
from datetime import datetime

from timetiles_dagster.domain.model import Model
from timetiles_dagster.store.records import Records
from timetiles_dagster.store.tables import alerts, now


class Alert(Model):
    id: int
    key: str
    title: str
    body: str
    attachment: str | None
    """A path inside the home folder."""
    raised_at: datetime
    delivered_to: list[str]
    """Digests of the URLs that have it, as a URL is a secret."""
    attempts: int
    due_at: datetime | None
    """When to try delivering it next."""
    error: str | None


class Alerts(Records[Alert]):
    table = alerts
    record = Alert

    def raise_once(self, key: str, title: str, body: str, attachment: str | None = None) -> None:
        """Add an alert, unless an earlier one has its key."""
        # Asking first spares a write, and a number, at each tick of a sensor.
        if self.first(alerts.c.key == key):
            return
        values = {"key": key, "title": title, "body": body, "attachment": attachment}
        insert = self.db.insert(alerts).on_conflict_do_nothing()
        self.db.execute(insert.values(**values, due_at=now()))

    def due(self) -> list[Alert]:
        return self.where(alerts.c.due_at <= now())

    def failing(self, most: int) -> list[Alert]:
        """The newest of those that are to be tried again."""
        return self.latest(most, alerts.c.due_at.is_not(None), alerts.c.error.is_not(None))


def short_digest(text: str) -> str:
    """Stands for the text in a key or a record of delivery."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]
