"""What a dataset's publisher says about it."""

import re
from collections.abc import Mapping

from timetiles_dagster.domain.model import Model


class About(Model):
    description: str | None = None
    """What the dataset holds."""
    publisher: str | None = None
    """Who is to be credited."""
    licence: str | None = None
    """The terms of use, such as CC BY 4.0."""
    url: str | None = None
    """Where to learn more."""

    def stated(self) -> dict[str, str]:
        """The fields that are set, without the control characters that XML cannot hold."""
        texts = self.model_dump().items()
        return {
            name: re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", text).strip()
            for name, text in texts
            if text
        }


class Credits(Model):
    """What a dataset says about itself and, if it is combined, what its members say."""

    own: About
    members: Mapping[str, About] = {}

    def as_json(self) -> dict[str, object]:
        members = [{"dataset": name, **each.stated()} for name, each in self.members.items()]
        return {**self.own.stated(), **({"members": members} if members else {})}

    def as_text(self) -> str:
        return "\n".join(filter(None, [" · ".join(self.own.stated().values()), *self.lines()]))

    def lines(self) -> list[str]:
        """A line of credit for each member."""
        return [
            f"{name}: {' · '.join(each.stated().values())}" for name, each in self.members.items()
        ]
