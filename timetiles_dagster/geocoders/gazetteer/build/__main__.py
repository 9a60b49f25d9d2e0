import gc
import sys
from pathlib import Path

from timetiles_dagster.geocoders.gazetteer.build.write import write_index

if __name__ == "__main__":
    # Millions of objects are made and none is garbage.
    gc.disable()
    write_index(Path(sys.argv[1]))
