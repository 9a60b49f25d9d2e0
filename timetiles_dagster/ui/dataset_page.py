"""What a dataset's asset says of its publisher and, if it is combined, of its doubtful pairs."""

from collections.abc import Mapping, Sequence
from typing import Any

from timetiles_dagster.domain.about import Credits
from timetiles_dagster.outputs.combination import PAIR_FACTS, facts_of
from timetiles_dagster.ui.links import SIGNATURE, launchpad
from timetiles_dagster.ui.page import Markdown, Page, bullets, table


def about_entries(credits: Credits) -> Page:
    page: Page = dict(credits.own.stated())
    return page | ({"members": bullets(credits.lines())} if credits.members else {})


def pair_entries(combined: Mapping[str, Any], pairs: Sequence[Mapping[str, Any]]) -> Page:
    """The links have an entry for each pair, as Dagster folds a longer text away."""
    page: Page = {
        "events_with_several_members": combined["joined"],
        "doubtful_pairs": combined["doubtful_pairs"],
    }
    if combined["notes"]:
        page["notes"] = bullets(combined["notes"])
    if pairs:
        rows = (
            [number, *facts_of(event), pair["message"]]
            for number, pair in enumerate(pairs, 1)
            for event in pair["events"]
        )
        page["likeliest_pairs"] = table(["pair", *PAIR_FACTS, "reason"], rows)
    for number, pair in enumerate(pairs, 1):
        one, other = (event["id"] for event in pair["events"])
        form = {"dataset": combined["name"], "event": one, "other": other, "by": SIGNATURE}
        join = launchpad("One event", "join_events", "Makes them one for good.", **form)
        part = launchpad("Two events", "part_events", "Keeps them apart for good.", **form)
        page[f"settle_pair_{number}"] = Markdown(f"{join} · {part}")
    return page
