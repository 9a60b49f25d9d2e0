// Unpacks the page's data, and connects its parts. rendering.py calls this after all the files.

async function start() {
  const data = JSON.parse(byId("data").textContent);
  const [events, listed, backdrop] = await Promise.all([
    unpackEvents(data.grid),
    unpackJson(data.listed),
    data.backdrop && unpackBackdrop(data.backdrop),
  ]);
  const filter = new Filter(events);
  connectHeadline(filter, data);
  connectList(filter, listed);
  const timeline = byId("timeline") && new Timeline(filter);
  if (timeline) connectPeriodFields(filter, timeline.bounds.all);
  const map = byId("map") && new EventMap(filter, backdrop);
  byId("reset").onclick = () => {
    filter.set({ period: null, box: null });
    timeline?.resetView();
    map?.resetView();
  };
  byId("explorer").ariaBusy = "false";
}
