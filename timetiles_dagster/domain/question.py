"""A reason to pause a sheet until a person decides."""

from typing import Annotated

from pydantic import AfterValidator

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.secrets import masked


class Question(Model):
    reason: str
    """A code, such as `ambiguous_date_order`."""
    text: Annotated[str, AfterValidator(masked)]
    """The column and the doubt, with sample values. The file and the command are added later."""
    answers: list[str] = []
    """Dataset settings that would each settle it, such as `date_order=dmy`."""
    can_accept: bool = False
    """Whether an approval with no setting is an answer too."""


class QuestionError(BadInputError):
    """A question that shows only once a change of events is planned. None of it is written."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.reason, question.text)
        self.question = question
