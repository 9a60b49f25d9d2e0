from typing import Annotated

import typer

from timetiles_dagster.cli import options

STYLES = {"ok": "green", "warning": "yellow", "failed": "red", "skipped": "yellow"}
INDENT = 9


def doctor(
    send_test_alert: Annotated[
        bool, typer.Option("--send-test-alert", help="Send a message to each alert URL.")
    ] = False,
    timeout: Annotated[
        int, typer.Option(min=1, max=3600, metavar="SECONDS", help="The time for each check.")
    ] = 30,
    json: options.Json = False,
) -> None:
    """Check the settings, database, daemon, sources and alert URLs. Ingests nothing."""
    from timetiles_dagster.cli.output import print_json, say
    from timetiles_dagster.doctor import examine
    from timetiles_dagster.settings.home import Home

    findings = []
    for finding in examine(Home.from_environment(), timeout, send_test_alert=send_test_alert):
        findings.append(finding)
        if not json:
            text = f"{finding.check}: {finding.message}".replace("\n", "\n" + " " * INDENT)
            say(f"{finding.status:{INDENT}}{text}", STYLES[finding.status])
    failures = [finding.exit_status for finding in findings if finding.exit_status]
    if json:
        checks = [{"check": f.check, "status": f.status, "message": f.message} for f in findings]
        print_json({"ok": not failures, "checks": checks})
    elif failures:
        say(f"\n{len(failures)} of {len(findings)} checks failed.")
    elif warned := [finding.check for finding in findings if finding.status == "warning"]:
        say(f"\nNo check failed, but see the warning on: {', '.join(warned)}.")
    else:
        say("\nAll is well.")
    raise typer.Exit(max(failures, default=0))
