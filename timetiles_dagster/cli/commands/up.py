from typing import Annotated

import typer

from timetiles_dagster.domain.errors import UsageError

LOOPBACK = "127.0.0.1"


def up(port: Annotated[int, typer.Option(min=1, max=65535)] = 3000) -> None:
    """Start the Dagster UI and daemon on loopback, and watch the upload folder."""
    from filelock import FileLock, Timeout

    from timetiles_dagster.cli.output import errors, say
    from timetiles_dagster.cli.ports import check_port
    from timetiles_dagster.cli.supervisor import supervise
    from timetiles_dagster.defs.maintenance.orphans import fail_orphans
    from timetiles_dagster.intake.collector.app import build_app
    from timetiles_dagster.orchestration.daemon_mark import mark_as_stopped
    from timetiles_dagster.orchestration.instance import (
        WORKSPACE,
        dagster_environment,
        open_instance,
    )
    from timetiles_dagster.project import Project

    with Project() as project:
        project.check_settings()
        lock = FileLock(project.home.locks / "up")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise UsageError(
                f"`timetiles up` is running for {project.home.root} already."
            ) from None
        check_port(LOOPBACK, port)
        collector, hooks = project.settings.collector, project.settings.usable_webhooks()
        if project.settings.mistake_in("collector"):
            hooks = {}
        if hooks:
            build_app(project.home, project.settings)
            check_port(collector.host, collector.port)
        for problem in filter(None, map(project.settings.unset_variable, project.settings.sources)):
            say(f"{problem} That source will not work.", "yellow", errors)
        with open_instance(project) as instance:
            fail_orphans(project, instance, at_start=True)
        environment = dagster_environment(project.home)
    quiet = ["--workspace", str(WORKSPACE), "--log-level", "warning"]
    quiet += ["--code-server-log-level", "warning"]
    web = ["--host", LOOPBACK, "--port", str(port), "--dagster-log-level", "warning"]
    services = {
        "The daemon": ["timetiles_dagster.orchestration.daemon", "run", *quiet],
        "The UI": ["timetiles_dagster.server", *quiet, *web],
    }
    if hooks:
        services["The collector"] = ["timetiles_dagster.cli", "collect"]
    addresses = (f"http://{collector.host}:{collector.port}/hooks/{name}" for name in hooks)
    greeting = "".join(f"Collecting at {address}\n" for address in addresses) + (
        f"The Dagster UI is at http://{LOOPBACK}:{port}\n"
        f"Drop files into {project.home.uploads}\nPress Ctrl-C to stop."
    )
    supervise(project.home, services, environment, (LOOPBACK, port), greeting)
    mark_as_stopped(project.home)
