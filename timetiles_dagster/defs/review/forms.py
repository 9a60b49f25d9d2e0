"""What each action asks for in the Launchpad."""

import dagster as dg
from pydantic import Field

from timetiles_dagster.review.dead_letters import Choice
from timetiles_dagster.ui.links import SIGNATURE

# Every field has a default, as the Launchpad leaves out those that have none.


class Signed(dg.Config):
    by: str = Field(default=SIGNATURE, description="Your name, which is kept with the decision.")


class OfJob(Signed):
    job_id: int = Field(
        default=0, description="The number in the question. The asset dead_letters lists them all."
    )


class Rejection(OfJob):
    also: list[int] = Field(default=[], description="The numbers of further sheets to leave out.")


class Approval(OfJob):
    settings: list[str] = Field(
        default=[],
        description="The answer, such as [date_order=dmy]. Leave it empty to accept the sheet.",
    )
    reason: str = Field(
        default="", description="The question's code. If the sheet asks another, nothing changes."
    )
    confirm: bool = Field(
        default=False, description="Replace a remembered answer. With false, that only warns."
    )
    only: bool = Field(default=False, description="Leave other sheets with this question waiting.")


class Letters(dg.Config):
    ids: list[int] = Field(default=[], description="The letters' ids. Or else use the other keys.")
    file_key: str = Field(default="", description="All open letters of the file with this key.")
    reason: str = Field(default="", description="All with this reason, such as unreadable_date.")
    all: bool = Field(default=False, description="All open letters.")

    def choice(self) -> Choice:
        return Choice(self.ids, self.file_key, self.reason, self.all)


class Dismissal(Letters, Signed):
    pass


class OfFiles(dg.Config):
    file_key: str = Field(default="", description="The file's key, or several with spaces between.")


class Undoing(OfFiles, Signed):
    pass


class OfDataset(dg.Config):
    dataset: str = Field(default="", description="The dataset's name.")


class Pair(OfDataset, Signed):
    event: str = Field(default="", description="The event's id, or a member's as DATASET:ID.")
    other: str = Field(default="", description="The same for the other event.")


class Correcting(OfDataset, Signed):
    event_id: str = Field(default="", description="The event's id, as an export has it.")
    values: list[str] = Field(default=[], description="New values, such as [status=cancelled].")
    hide: bool = Field(default=False, description="Or else leave the event out.")
    clear: bool = Field(default=False, description="Or else take its corrections back.")


class Listing(dg.Config):
    dataset: str = Field(default="", description="The dataset's name. Leave it empty for all.")


class Forgetting(OfDataset, Signed):
    keys: list[str] = Field(default=[], description="The answers' keys, such as [date_order].")
    all: bool = Field(default=False, description="All of the dataset's answers.")
