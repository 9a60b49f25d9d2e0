// Unpacks the page's data, and connects its parts. rendering.py calls this after all the files.

async function start() {
  const [data, packedRows] = ["data", "rows"].map((id) => JSON.parse(byId(id).textContent));
  const [events, rows, backdrop] = await Promise.all([
    unpackEvents(data.grid),
    packedRows && unpackRows(packedRows),
    data.backdrop && unpackBackdrop(data.backdrop),
  ]);
  const filter = new Filter(events, rows);
  connectHeadline(filter, data);
  connectQueries(filter, data);
  connectList(filter, data);
  if (rows) connectSearch(filter);
  const timeline = byId("timeline") && new Timeline(filter);
  if (timeline) connectPeriodFields(filter, timeline.bounds.all);
  const map = byId("map") && new EventMap(filter, backdrop);
  byId("reset").onclick = () => {
    filter.set(NO_SELECTION);
    timeline?.resetView();
    map?.resetView();
  };
  // Last, as the map and the timeline take their bounds from the counts of all events.
  connectAddress(filter);
}
