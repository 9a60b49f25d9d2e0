// The count that matches, what it is filtered by, and what a filter cannot judge.

function connectHeadline(filter, { withheld }) {
  const unmapped = unmappedText(withheld);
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
    const isFiltered = Boolean(filter.period || filter.box || filter.search);
    const all = counted(total, "event");
    byId("matches").textContent = number(filter.matches);
    byId("matches-of").textContent = isFiltered ? `of ${all}` : all.split(" ")[1];
    byId("filters").textContent = isFiltered
      ? filterText(filter, unmapped)
      : invitation(filter.events);
    for (const { button, key, count } of toggles) {
      button.ariaPressed = filter[key] === LACKING;
      button.firstChild.textContent = number(count());
    }
  });
}

function invitation({ undated: moments, unlocated: places }) {
  const [verb, onMap, onTimeline] = matchMedia("(pointer: coarse)").matches
    ? ["Tap", "a mark on the map", "a bar of the timeline"]
    : ["Drag", "a box on the map", "across the timeline"];
  const ways = [places && onMap, moments && onTimeline].filter(Boolean);
  return ways.length ? `${verb} ${ways.join(" or ")} to filter.` : "";
}

function filterText({ period, box, search, range, area, doubts }, unmapped) {
  const parts = [
    period && (range ? periodText(range) : "without a date"),
    box && (area ? boxText(area) : unmapped),
    search && `“${search}”`,
  ];
  const leftOut = [
    [doubts.undated, "without a date"],
    [doubts.beginEarlier, "dated only to a year, month or day that begins earlier"],
    [doubts.unlocated, unmapped],
    [doubts.neither, `without a date and ${unmapped}`],
  ].flatMap(([count, why]) => (count ? `${number(count)} ${why}` : []));
  return sentences(
    `Selected: ${parts.filter(Boolean).join(" · ")}.`,
    doubts.endLater &&
      `Counted: ${number(doubts.endLater)} dated only to a year, month or day that ends later.`,
    leftOut.length && `Not counted: ${leftOut.join("; ")}.`,
  );
}
