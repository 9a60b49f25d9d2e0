"""Print each sensor tick that Dagster has on record, as JSON."""

import json
import time

from timetiles_dagster.orchestration.instance import open_instance
from timetiles_dagster.project import Project

with Project() as project, open_instance(project) as instance:
    ticks = [
        (state.name, tick)
        for state in instance.all_instigator_state()
        if state.instigator_type.name == "SENSOR"
        for tick in instance.get_ticks(state.instigator_origin_id, state.selector_id)
    ]
print(
    json.dumps(
        [
            {
                "sensor": name,
                "seconds": (tick.end_timestamp or time.time()) - tick.timestamp,
                "error": tick.error.message.strip().partition("\n")[0] if tick.error else "",
            }
            for name, tick in ticks
        ]
    )
)
