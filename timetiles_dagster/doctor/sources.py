"""Each source, reached by the code that fetches it. Nothing is kept, and nothing is retried."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from timetiles_dagster.doctor.findings import OUTSIDE_FAULT, Check, SkippedError
from timetiles_dagster.domain.errors import BadInputError, PassingSourceError, SourceError
from timetiles_dagster.settings.home import Home
from timetiles_dagster.settings.model import Settings
from timetiles_dagster.settings.sources import CommandSource, SftpSource, UrlSource, WebhookSource

ADVICE = "Check its address and port, that the server is up, and that no firewall is in the way."


def source_checks(home: Home, settings: Settings) -> Iterator[Check]:
    for name in settings.sources:
        run = partial(_check_source, home, settings, name)
        yield Check(f"sources.{name}", run, OUTSIDE_FAULT, ADVICE, partial(settings.mask, name))


def _check_source(home: Home, settings: Settings, name: str) -> str:
    if settings.unset_variable(name):
        raise SkippedError("Not checked. Set its environment variables first.")
    # Each kind has a library of its own, which the others need not import.
    try:
        match source := settings.sources[name]:
            case SftpSource():
                return _check_sftp(source)
            case UrlSource():
                return _check_url(home, settings, name, source)
            case CommandSource():
                return _check_command(source)
            case WebhookSource():
                return _check_webhook(name, source)
    except PassingSourceError as error:
        raise SourceError(
            f"{error} {'Try again later.' if error.was_reached else ADVICE}"
        ) from None


def _check_sftp(source: SftpSource) -> str:
    from timetiles_dagster.sources.sftp import connect

    with connect(source) as folder:
        count = len(folder.files())
    return (
        f"The host key of {source.host} is known, and {source.username} can sign in. "
        f"Files in {source.path} that match `pattern`: {count:,}."
    )


def _check_url(home: Home, settings: Settings, name: str, source: UrlSource) -> str:
    from timetiles_dagster.intake.pulling.rehearsal import next_request

    asked, remark = next_request(home, settings, name, source)
    return f"{_try_url(settings, name, asked.source, asked.may_be_hollow)} {remark}".strip()


def _try_url(settings: Settings, name: str, source: UrlSource, may_be_hollow: bool) -> str:
    from timetiles_dagster.readers.formats import is_zip, recognise
    from timetiles_dagster.readers.trying import layouts_of
    from timetiles_dagster.sources.echoes import mask_reply
    from timetiles_dagster.sources.web.client import Client
    from timetiles_dagster.sources.web.trial import Trial

    own = settings.for_intake(source.feeds(name))
    client = Client(source, settings.secrets_of(name), own.limits.file_bytes)
    with closing(client), TemporaryDirectory() as folder:
        file, is_whole, first_records = Trial(
            source, own, client, Path(folder), None, may_be_hollow=may_be_hollow
        ).first_answer()
        answers = f"{client.first_url.host} answers."
        if first_records is not None:
            return f"{answers} Records on the first page: {first_records:,}. A fetch goes on."
        if file is None:
            return f"{answers} The answer has no records, which counts as nothing new."
        try:
            if is_whole:
                mask_reply(file, own, settings.credentials_of(name), settings.keys_of(name))
                layouts_of(file, own)
            # A zip lists its contents at its end.
            elif not is_zip(file):
                recognise(file, own.limits)
        except BadInputError as error:
            raise SourceError(
                f"Its answer would become a dead letter ({error.reason}). {error} "
                "Check the source's URL and credentials."
            ) from None
    return answers


def _check_command(source: CommandSource) -> str:
    from timetiles_dagster.sources.command import find_program

    return f"{find_program(source)} is executable. It was not run."


def _check_webhook(name: str, source: WebhookSource) -> str:
    guards = {"a signature": source.signing_key(name), "a bearer token": source.token}
    needed = " or ".join(words for words, guard in guards.items() if guard)
    found = f"It takes payloads with {needed}." if needed else "It takes anybody's payloads."
    if source.payload_schema:
        _check_schema(source.payload_schema)
        found += " Its schema is valid."
    return found


def _check_schema(schema: dict[str, Any]) -> None:
    import jsonschema
    from referencing import Registry, Resource
    from referencing.exceptions import Unresolvable
    from referencing.jsonschema import DRAFT202012

    try:
        jsonschema.validators.validator_for(schema).check_schema(schema)
        root = Resource.from_contents(schema, default_specification=DRAFT202012)
        waiting = [(root, Registry[Any]().resolver_with_root(root))]
        while waiting:
            part, resolver = waiting.pop()
            if isinstance(part.contents, dict) and "$ref" in part.contents:
                resolver.lookup(part.contents["$ref"])
            waiting += [(each, resolver.in_subresource(each)) for each in part.subresources()]
    except jsonschema.SchemaError as error:
        raise SourceError(f"Its schema is wrong: {error.message}. Correct `schema`.") from None
    except Unresolvable as error:
        raise SourceError(
            f"Its schema refers to {error.ref}, which is not in it. Copy that part into `schema`."
        ) from None
