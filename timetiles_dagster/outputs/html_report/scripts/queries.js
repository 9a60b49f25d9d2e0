// The selection as a query for SQLite and PostgreSQL, and as a command. Both give the page's count.

function connectQueries(filter, data) {
  filter.watch(() => {
    byId("sql").textContent = filterSql(filter, data);
    for (const shown of document.querySelectorAll(".export")) {
      shown.textContent = exportCommands(filter, data).join("\n");
    }
    byId("unsearched").textContent = filter.search
      ? `Neither can search. Both give the ${counted(filter.within(filter.rows).length, "event")} that the search looks through.`
      : "";
  });
}

function filterSql({ period, box }, { datasetId, withheld }) {
  const conditions = [
    `dataset_id = ${datasetId}`,
    ...(period ? periodSql(period) : []),
    ...(box ? boxSql(box, withheld) : []),
  ];
  return `SELECT count(*) FROM events\nWHERE ${conditions.join("\n  AND ")};`;
}

function periodSql(period) {
  if (period === LACKING) return ["occurred_at IS NULL"];
  return [
    `occurred_at >= '${isoText(Math.max(period.from, FIRST_TIME))}'`,
    ...(period.to < END_OF_TIME ? [`occurred_at < '${isoText(period.to)}'`] : []),
  ];
}

function boxSql(box, withheld) {
  if (box === LACKING) {
    const others = withheld.map((source) => ` OR location_source = '${source}'`).join("");
    return [others ? `(latitude IS NULL${others})` : "latitude IS NULL"];
  }
  const [west, south, east, north] = boxDegrees(box);
  return [
    `latitude BETWEEN ${south} AND ${north}`,
    west <= east
      ? `longitude BETWEEN ${west} AND ${east}`
      : `(longitude >= ${west} OR longitude <= ${east})`,
    ...withheld.map((source) => `location_source <> '${source}'`),
  ];
}

// The period and the box by the names of `export`'s options. No value needs quotes in a shell.
function selectionOptions({ period, box, range, area }) {
  const [from, to] = range ? periodEnds(range).map((text) => text.replace(" ", "T")) : [];
  return Object.entries({
    from: Number.isFinite(range?.from) && from,
    to: Number.isFinite(range?.to) && to,
    undated: period === LACKING && "",
    bbox: Boolean(area) && boxDegrees(area).join(),
    unmapped: box === LACKING && "",
  }).filter(([, value]) => value !== false);
}

// `export` takes a very wide box across the 180th meridian for a mistake, but accepts its halves.
function exportCommands({ period, box, range, area }, { quotedName, withheld, widestCrossing }) {
  const isTooWide = area && area.west > area.east && boxWidth(area) > widestCrossing * 1e6;
  const parts = isTooWide
    ? [
        { ...area, east: HALF_TURN },
        { ...area, west: -HALF_TURN },
      ]
    : [area];
  return parts.map((part, at) =>
    sentences(
      `timetiles export ${quotedName}`,
      ...selectionOptions({ period, box, range, area: part }).flatMap(([name, value]) => [
        `--${name}`,
        value,
      ]),
      area && withheld.length && "--mapped",
      `--output ${quotedName}-selection${isTooWide ? `-${at + 1}` : ""}.csv`,
    ),
  );
}
