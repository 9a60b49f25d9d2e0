def init() -> None:
    """Write a commented timetiles.yaml into the home folder, and its schema for editors."""
    from timetiles_dagster.cli.output import say
    from timetiles_dagster.settings.home import Home
    from timetiles_dagster.settings.starter import SCHEMA_LINE, names_a_schema, write_starter

    home = Home.from_environment()
    if write_starter(home):
        say(f"Wrote {home.settings_file}, and its schema for editors beside it.")
        say("Uncomment what you need, then check it with: timetiles doctor")
        return
    say(f"{home.settings_file} exists, and is left as it is.")
    say("Wrote this version's schema for editors beside it.")
    if not names_a_schema(home):
        say(f"To use that, make this the first line of your settings: {SCHEMA_LINE}")
