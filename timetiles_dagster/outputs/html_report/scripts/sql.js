// The filter as a query that gives the same count on SQLite and on PostgreSQL.

function filterSql(datasetId, withheld, { period, box, events }) {
  const conditions = [
    `dataset_id = ${datasetId}`,
    ...(period ? periodSql(period, events.periodUnits) : []),
    ...(box ? boxSql(box, withheld) : []),
  ];
  return `SELECT count(*) FROM events\nWHERE ${conditions.join("\n  AND ")};`;
}

function periodSql(period, periodUnits) {
  if (period === LACKING) return ["occurred_at IS NULL"];
  const since = (time) => `occurred_at >= '${isoText(Math.max(time, FIRST_TIME))}'`;
  if (period.to >= END_OF_TIME) return [since(period.from)];
  const cutShort = periodUnits.filter((unit) => unit.floor(period.to) < period.to);
  return [
    ...(period.from > FIRST_TIME ? [since(period.from)] : []),
    `occurred_at < '${isoText(period.to)}'`,
    ...cutShort.map(
      (unit) => `NOT (occurred_precision = '${unit.name}' AND ${since(unit.floor(period.to))})`,
    ),
  ];
}

function boxSql(box, withheld) {
  if (box === LACKING) {
    const others = withheld.map((source) => ` OR location_source = '${source}'`).join("");
    return [others ? `(latitude IS NULL${others})` : "latitude IS NULL"];
  }
  const [west, east] = [`longitude >= ${box.west / 1e6}`, `longitude < ${box.east / 1e6}`];
  return [
    `latitude >= ${box.south / 1e6} AND latitude < ${box.north / 1e6}`,
    box.west < box.east ? `${west} AND ${east}` : `(${west} OR ${east})`,
    ...withheld.map((source) => `location_source <> '${source}'`),
  ];
}
