"""Each source as an asset under its own name, with its sensors and schedule."""

from collections.abc import Callable, Iterator

import dagster as dg

from timetiles_dagster.defs.resources import PipelineResource
from timetiles_dagster.intake.expectations import Expected
from timetiles_dagster.intake.pulling import has_work, pull
from timetiles_dagster.orchestration.runs import SOURCE_TAG, UNFINISHED
from timetiles_dagster.project import Project
from timetiles_dagster.settings.model import Settings
from timetiles_dagster.settings.sources import UPLOADS, SftpSource, WebhookSource
from timetiles_dagster.store.files import File
from timetiles_dagster.store.tables import now

JOB = "pull_sources"
CHECK = "arrived_in_time"
OWN_SCHEDULES = ("housekeeping", "weekly_review")
"""A source may have these names too."""
VERSION = dg.DataVersion("any")
"""A new fetch does not put the files that came before it out of date."""
DESCRIPTIONS = {
    "folder": "The files in the upload folder.",
    "sftp": "The files of an SFTP drop.",
    "url": "What a URL or an API answers.",
    "command": "What a program of yours prints.",
    "webhook": "What the collector has spooled.",
}


def source_key(name: str) -> dg.AssetKey:
    return dg.AssetKey(["sources", _identifier(name)])


def source_keys(settings: Settings) -> list[dg.AssetKey]:
    return list(map(source_key, [UPLOADS, *settings.sources]))


def source_definitions(settings: Settings) -> dg.Definitions:
    names = [UPLOADS, *settings.sources]
    assets = [_asset(settings, name) for name in names]
    job = dg.define_asset_job(
        JOB,
        assets,
        description="What the sources' schedules and sensors run. By hand, use the job pull.",
    )
    swept = [name for name in names if not settings.schedule_of(name)]
    schedules = [_schedule("nightly_ingest", swept, settings.nightly, settings.timezone)]
    if settings.mistake_in("nightly"):
        schedules = []
    sensors = []
    for name in names:
        own, source = _identifier(name), settings.sources.get(name)
        if cron := settings.schedule_of(name):
            stem = f"{own}__source" if own in OWN_SCHEDULES else own
            zone = settings.timezone_of(name)
            schedules.append(_schedule(f"{stem}_schedule", [name], cron, zone))
        if isinstance(source, SftpSource | WebhookSource):
            seconds = source.poll_interval if isinstance(source, SftpSource) else 5
            about = f"Fetches {name} whenever something there is ready."
            sensors.append(_sensor(f"{own}_sensor", name, has_work, seconds, about))
        if settings.expectation(name):
            about = f"Looks at {name} once its deadline has passed, and while it is overdue."
            sensors.append(_sensor(f"{own}_deadline", name, _is_due, 10, about))
    return dg.Definitions(assets=assets, jobs=[job], sensors=sensors, schedules=schedules)


def _asset(settings: Settings, name: str) -> dg.AssetsDefinition:
    key, is_expected = source_key(name), settings.expectation(name) is not None
    kind = settings.sources[name].type if name in settings.sources else "folder"
    about = "Something has arrived by the last deadline, plus grace."

    @dg.asset(
        key=key,
        group_name="sources",
        description=f"{DESCRIPTIONS[kind]} Materialize it to fetch now.",
        kinds={kind},
        check_specs=[dg.AssetCheckSpec(CHECK, asset=key, description=about)] * is_expected,
    )
    def source(
        timetiles: PipelineResource,
    ) -> Iterator[dg.AssetCheckResult | dg.MaterializeResult[None]]:
        project = timetiles.project
        with timetiles.plain_failures():
            pulled = pull(project, name)
        project.files.make_due(pulled.new_keys)
        if is_expected:
            passed, text = True, "It is no longer expected."
            if project.settings.expectation(name):
                passed, text = Expected(project, name, now()).judge()
            yield dg.AssetCheckResult(check_name=CHECK, passed=passed, metadata={"verdict": text})
        if pulled.error:
            raise dg.Failure(pulled.error, allow_retries=False)
        yield dg.MaterializeResult(metadata=fetch_metadata(pulled.new_files), data_version=VERSION)

    return source


def fetch_metadata(new: list[File]) -> dict[str, int | str]:
    return {
        "new_files": len(new),
        "bytes": sum(file.size for file in new),
        "file_keys": ", ".join(file.key for file in new[:100]),
    }


def _schedule(name: str, sources: list[str], cron: str, zone: str) -> dg.ScheduleDefinition:
    @dg.schedule(
        name=name,
        job_name=JOB,
        cron_schedule=cron,
        execution_timezone=zone,
        default_status=dg.DefaultScheduleStatus.RUNNING,
        description=f"Fetches {', '.join(sources)}.",
    )
    def schedule() -> list[dg.RunRequest]:
        # A run for each, so that a slow or broken source holds up no other.
        return [_request(source, run_key=source) for source in sources]

    return schedule


def _sensor(
    name: str, source: str, is_due: Callable[[Project, str], bool], seconds: float, about: str
) -> dg.SensorDefinition:
    @dg.sensor(
        name=name,
        job_name=JOB,
        minimum_interval_seconds=max(1, round(seconds)),
        default_status=dg.DefaultSensorStatus.RUNNING,
        description=about,
    )
    def sensor(context: dg.SensorEvaluationContext, timetiles: PipelineResource) -> dg.SensorResult:
        under_way = dg.RunsFilter(statuses=UNFINISHED, tags={SOURCE_TAG: source})
        with timetiles.plain_failures():
            wanted = not context.instance.get_runs_count(under_way) and is_due(
                timetiles.project, source
            )
        return dg.SensorResult([_request(source)] if wanted else [])

    return sensor


def _is_due(project: Project, name: str) -> bool:
    is_expected = project.settings.expectation(name) is not None
    return is_expected and Expected(project, name, now()).needs_a_look()


def _request(source: str, run_key: str | None = None) -> dg.RunRequest:
    return dg.RunRequest(run_key, asset_selection=[source_key(source)], tags={SOURCE_TAG: source})


def _identifier(name: str) -> str:
    return name.replace("-", "_")
