"""What a row does to its event when it differs only in a column that is no part of its id."""

from typing import Literal

OnChange = Literal["ignore", "update"]
