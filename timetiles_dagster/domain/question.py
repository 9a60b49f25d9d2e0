"""A reason to pause a sheet until a person decides."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, model_validator

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.secrets import masked

Words = Annotated[str, AfterValidator(masked)]
MISSING_COLUMN, UNORDERED_COLUMN = "missing_column", "unordered_column"


class Question(Model):
    reason: str
    """A code, such as `ambiguous_date_order`."""
    text: Words
    """The column and the doubt, with sample values. The file and the command are added later."""
    choices: dict[str, Words] = {}
    """Settings that would each settle it, with what they mean: `date_order=dmy` is "3 April"."""
    acceptance: Words | None = None
    """What an approval with no setting means, if that is an answer too."""
    rebuild: str | None = None
    """The dataset whose rebuild settles it."""
    subject: Words | None = None
    """What it is about, without the sheet's own samples, where other files can share that."""

    @model_validator(mode="before")
    @classmethod
    def _from_unlabelled(cls, stored: Any) -> Any:
        """Earlier releases stored bare `answers`, some of them with a placeholder."""
        if not (isinstance(stored, dict) and "answers" in stored):
            return stored
        command = re.search(r"timetiles rebuild (\S+)", stored["text"])
        return {
            "reason": stored["reason"],
            "text": stored["text"],
            "choices": {each: each for each in stored["answers"] if not each.endswith("=COLUMN")},
            "acceptance": "Accept" if stored.get("can_accept") else None,
            "rebuild": command and command[1],
        }

    @property
    def answers(self) -> list[str]:
        return list(self.choices)

    @property
    def can_accept(self) -> bool:
        return self.acceptance is not None

    @property
    def can_retry(self) -> bool:
        """Whether it may be settled elsewhere, as in timetiles.yaml or in a look-up table."""
        if self.can_accept or self.rebuild:
            return False
        return not self.choices or self.reason in (MISSING_COLUMN, UNORDERED_COLUMN)


class QuestionError(BadInputError):
    """A question that shows only once a change of events is planned. None of it is written."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.reason, question.text)
        self.question = question
