// The count that matches, what it is filtered by, and what a filter cannot judge.

function connectHeadline(filter, { datasetId, withheld }) {
  const unmapped = withheld.length ? "not on the map" : "without a place";
  const { total, undated, unlocated, timeStep, placeStep } = filter.events;
  const toggles = [
    { button: byId("undated"), key: "period", count: () => filter.byMoment[undated] },
    { button: byId("unlocated"), key: "box", count: () => filter.byPlace[unlocated] },
  ].filter(({ button }) => button);
  for (const { button, key } of toggles) {
    button.onclick = () => filter.set({ [key]: filter[key] === LACKING ? null : LACKING });
  }
  byId("grid").textContent = `${timeStep.name.replace(/^\D/, "1 $&")} and ${placeStep / 1e6}°`;

  filter.watch(() => {
    const isFiltered = Boolean(filter.period || filter.box);
    const all = counted(total, "event");
    byId("matches").textContent = number(filter.matches);
    byId("matches-of").textContent = isFiltered ? `of ${all}` : all.split(" ")[1];
    byId("filters").textContent = isFiltered
      ? filterText(filter, unmapped)
      : invitation(filter.events);
    byId("sql").textContent = filterSql(datasetId, withheld, filter);
    for (const { button, key, count } of toggles) {
      button.ariaPressed = filter[key] === LACKING;
      button.firstChild.textContent = number(count());
    }
  });
}

function invitation({ undated: moments, unlocated: places }) {
  const ways = [places && "a box on the map", moments && "across the timeline"].filter(Boolean);
  return ways.length ? `Drag ${ways.join(" or ")} to filter.` : "";
}

function filterText({ period, box, range, area, undecided, byMoment, byPlace }, unmapped) {
  const parts = [
    period && (range ? periodText(range) : "without a date"),
    box && (area ? boxText(area) : unmapped),
  ];
  const leftOut = [
    range && byMoment.at(-1) && `${number(byMoment.at(-1))} without a date`,
    undecided && `${number(undecided)} whose date is too coarse to tell`,
    area && byPlace.at(-1) && `${number(byPlace.at(-1))} ${unmapped}`,
  ].filter(Boolean);
  return sentences(
    `Selected: ${parts.filter(Boolean).join(" · ")}.`,
    leftOut.length && `Not counted: ${leftOut.join(", ")}.`,
  );
}
