from typing import Annotated

import typer

from timetiles_dagster.domain.errors import UsageError


def collect(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="By default, 8787.")] = None,
) -> None:
    """Run the webhook collector: POST /hooks/SOURCE."""
    import uvicorn

    from timetiles_dagster.cli.output import errors, say
    from timetiles_dagster.cli.ports import check_port
    from timetiles_dagster.intake.collector.app import build_app
    from timetiles_dagster.settings.home import Home
    from timetiles_dagster.settings.loading import load_settings

    home = Home.from_environment()
    home.create()
    settings = load_settings(home.settings_file)
    settings.check("collector")
    hooks = settings.usable_webhooks()
    problems = [settings.unset_variable(name) or "" for name in settings.webhooks.keys() - hooks]
    problems += [each.text for each in settings.mistakes if each.part[:1] == ("sources",)]
    if not hooks:
        raise UsageError("\n".join(problems) or f"{home.settings_file} has no webhook source.")
    app = build_app(home, settings)
    host, port = settings.collector.host, port or settings.collector.port
    check_port(host, port)
    for problem in problems:
        say(problem, "yellow", errors)
    for name in hooks:
        say(f"Collecting at http://{host}:{port}/hooks/{name}", console=errors)
    uvicorn.run(app, host=host, port=port, log_level="warning", server_header=False)
