from timetiles_dagster.cli import options


def restore(key: options.FileKey) -> None:
    """Bring back the Dagster partition of a file that housekeeping has retired."""
    from timetiles_dagster.cli.output import say
    from timetiles_dagster.defs.maintenance.retirement import restore_file
    from timetiles_dagster.orchestration.instance import open_instance
    from timetiles_dagster.project import Project

    with Project() as project, open_instance(project) as instance:
        say(restore_file(project, instance, key))
