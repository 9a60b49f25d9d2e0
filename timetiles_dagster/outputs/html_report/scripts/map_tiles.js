// The events of the period, summed in small tiles. Those outside the box are summed apart.

const TILE_PIXELS = 3;

// In millionths of a degree. A tile is whole squares of the grid, or the two would make stripes.
function tileLayout(view, placeStep) {
  const { width, height } = view.surface;
  const [from, to] = [view.worldAt({ x: 0, y: 0 }), view.worldAt({ x: width, y: height })];
  const top = from.y < -0.5 ? POLE : latitudeAt(from.y) * 1e6;
  const bottom = to.y > 0.5 ? -POLE : latitudeAt(to.y) * 1e6;
  const wanted = longitudeAt(TILE_PIXELS / view.scale) * 1e6;
  const squeeze = Math.cos((clamp(0, bottom, top) / HALF_TURN) * Math.PI);
  const [wide, tall] = [wanted, wanted * squeeze].map(
    (size) => Math.ceil(size / placeStep) * placeStep,
  );
  const [left, right] = [from.x, to.x].map(
    (x) => longitudeAt(clamp(x, view.x - 0.5, view.x + 0.5)) * 1e6,
  );
  // With a spare tile on each side, for the squares that the edge of the view cuts.
  const [west, south] = [
    (Math.floor(left / wide) - 1) * wide,
    (Math.floor(bottom / tall) - 1) * tall,
  ];
  const [columns, rows] = [
    Math.ceil((right - west) / wide) + 1,
    Math.ceil((top - south) / tall) + 1,
  ];
  return { west, south, wide, tall, columns, rows };
}

function tileEvents(view, { xs, ys }, { events, byPlace, inBox }) {
  const { width, height } = view.surface;
  const { latitudes, longitudes, placeStep } = events;
  const { west, south, wide, tall, columns, rows } = tileLayout(view, placeStep);
  const size = columns * rows;
  const [counts, sumX, sumY] = [Uint32Array, Float64Array, Float64Array].map(
    (Type) => new Type(2 * size),
  );
  const filled = [];
  let outOfView = 0;
  for (let place = 0; place < xs.length; place++) {
    const count = byPlace[place];
    if (!count) continue;
    const x = view.screenX(xs[place]);
    const y = view.screenY(ys[place]);
    if (x < 0 || x > width || y < 0 || y > height) {
      outOfView += count * inBox[place];
      continue;
    }
    const longitude = longitudes[place] - 2 * HALF_TURN * Math.round(xs[place] - view.x);
    const row = Math.floor((latitudes[place] - south) / tall);
    const tile = inBox[place] * size + row * columns + Math.floor((longitude - west) / wide);
    if (!counts[tile]) filled.push(tile);
    counts[tile] += count;
    sumX[tile] += x * count;
    sumY[tile] += y * count;
  }

  // On whole device pixels, tiles meet without seams.
  const lines = (count, at) =>
    Array.from(
      { length: count + 1 },
      (_, line) => Math.round(at(line) * devicePixelRatio) / devicePixelRatio,
    );
  const lefts = lines(
    columns,
    (column) => (worldX((west + column * wide) / 1e6) - view.x) * view.scale + width / 2,
  );
  const bottoms = lines(rows, (row) => view.screenY(worldY((south + row * tall) / 1e6)));
  const tiles = filled.map((tile) => {
    const [row, column] = [Math.floor((tile % size) / columns), tile % columns];
    return {
      count: counts[tile],
      matches: tile >= size,
      // Without its north and east edges.
      ground: {
        south: south + row * tall,
        north: south + (row + 1) * tall,
        west: west + column * wide,
        east: west + (column + 1) * wide,
      },
      x: sumX[tile] / counts[tile],
      y: sumY[tile] / counts[tile],
      left: lefts[column],
      top: bottoms[row + 1],
      width: lefts[column + 1] - lefts[column],
      height: bottoms[row] - bottoms[row + 1] || TILE_PIXELS,
    };
  });
  return { tiles, outOfView };
}
