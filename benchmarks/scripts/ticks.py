"""Print each sensor tick that Dagster has on record, as JSON."""

import json

from timetiles_dagster.orchestration.instance import open_instance
from timetiles_dagster.project import Project

with Project() as project, open_instance(project) as instance:
    ticks = [
        (state.name, tick)
        for state in instance.all_instigator_state()
        if state.instigator_type.name == "SENSOR"
        for tick in instance.get_ticks(state.instigator_origin_id, state.selector_id)
    ]
last = max(tick.end_timestamp or tick.timestamp for _, tick in ticks)
print(
    json.dumps(
        [
            {
                "sensor": name,
                # One that was cut off by the end of the service took at least until then.
                "seconds": (tick.end_timestamp or last) - tick.timestamp,
                "error": tick.error.message.strip().partition("\n")[0] if tick.error else "",
            }
            for name, tick in ticks
        ]
    )
)
