from timetiles_dagster.cli import options


def unresolved(dataset: options.DatasetName, json: options.Json = False) -> None:
    """List all of a dataset's unresolved places and their candidates, as lines for `pins`."""
    from timetiles_dagster.cli.output import errors, print_json, say
    from timetiles_dagster.outputs.reading import project_with
    from timetiles_dagster.outputs.unresolved import as_pins, open_places

    with project_with(dataset) as project:
        places, unlisted_rows = open_places(project, dataset)
    if json:
        print_json(
            [
                place._asdict() | {"candidates": [each._asdict() for each in place.candidates]}
                for place in places
            ]
        )
    elif places:
        say("\n".join(as_pins(places)))
        say(
            "Paste lines under `pins:` in timetiles.yaml, and take the first # off the right ones. "
            f"Then run: timetiles rebuild {dataset}",
            console=errors,
        )
    elif not unlisted_rows:
        say("There are none.", console=errors)
    if unlisted_rows:
        say(
            f"The places of {unlisted_rows:,} more rows are not on record. "
            f"To list those too, run: timetiles rebuild {dataset}",
            style="yellow",
            console=errors,
        )
