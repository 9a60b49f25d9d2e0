// The events on their grid, as grid.py lays them out.
//
// `moments` has one entry for each event: those of place 0 up to `placeEnds[0]`, and so on.
// The number after the last moment means "no date", and that after the last place "no place".

async function unpackEvents(grid) {
  const [starts, precisions, rows, columns, placeEnds, moments] = await Promise.all([
    unpackIntegers(grid.seconds),
    unpackIntegers(grid.precisions, Uint8Array),
    unpackIntegers(grid.rows),
    unpackIntegers(grid.columns),
    unpackIntegers(grid.placeEnds, Uint32Array),
    unpackIntegers(grid.moments, Uint16Array),
  ]);
  // A time of day is an instant. A bare day, month or year stands for all of that period.
  const ends = starts.map((start, moment) => {
    const unit = PRECISIONS[precisions[moment]];
    return unit.seconds < DAY ? start + 1 : unit.add(start, 1);
  });
  const timeStep = UNITS[grid.timeStep];
  const given = PRECISIONS.filter((_, index) => precisions.includes(index));
  return {
    total: moments.length,
    moments,
    starts,
    ends,
    timeStep,
    finestUnit: given[0]?.seconds > timeStep.seconds ? given[0] : timeStep,
    undated: starts.length,
    placeEnds,
    placeStep: grid.placeStep,
    // In millionths of a degree. Rows and columns count the grid's lines and the middles between.
    latitudes: rows.map((row) => (row * grid.placeStep) / 2),
    longitudes: columns.map((column) => (column * grid.placeStep) / 2),
    unlocated: rows.length,
  };
}
