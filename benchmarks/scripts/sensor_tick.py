"""Record COUNT uploads as taken already, then print the seconds of one look at the folder."""

import sys
import time

from timetiles_dagster.intake.uploads import take_uploads
from timetiles_dagster.project import Project
from timetiles_dagster.store.tables import seen_files

count = int(sys.argv[1])
with Project() as project:
    for number in range(count):
        (project.home.uploads / f"events-{number}.csv").write_text(f"number\n{number}\n")
    # The first look only notes the files, as none has settled yet.
    taken = take_uploads(project).receipts
    with project.db.transaction():
        noted = project.db.execute(seen_files.update().values(taken_stamp=seen_files.c.stamp))
    start = time.perf_counter()
    taken += take_uploads(project).receipts
    print(time.perf_counter() - start)
    if taken or noted.rowcount != count:
        sys.exit(f"{noted.rowcount} of {count} files were on record, and {len(taken)} were taken.")
