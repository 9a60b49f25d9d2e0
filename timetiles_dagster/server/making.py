"""The process that makes one document, and writes it to standard output."""

import sys

from timetiles_dagster.outputs.html_report.page import report_page
from timetiles_dagster.outputs.rejected_workbook import rejected_workbook
from timetiles_dagster.project import Project
from timetiles_dagster.server.documents import OUTAGE, REFUSED, Kind
from timetiles_dagster.settings.home import Home
from timetiles_dagster.store.connection.outages import in_words, is_outage


def main(kind: str, name: str) -> int:
    home = Home.from_environment()
    try:
        with Project(home) as project:
            if kind == Kind.REPORT:
                content = report_page(project, name).encode()
            else:
                content = rejected_workbook(project, name)
        status = 0
    except Exception as error:
        if not (words := in_words(error, home)):
            raise
        content, status = words.encode(), OUTAGE if is_outage(error) else REFUSED
    sys.stdout.buffer.write(content)
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
