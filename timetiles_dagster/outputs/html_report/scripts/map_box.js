// The selected box, between the screen and the grid.

// A smaller box is drawn at this size, so that it can be found.
const LEAST_BOX_PIXELS = 14;

// Its edges are round numbers of about a pixel, and always lines of the grid.
function boxBetween(view, corner, opposite, placeStep) {
  const [one, other] = [view.worldAt(corner), view.worldAt(opposite)];
  const step = Math.max(placeStep, 10 ** Math.floor(Math.log10((2 * HALF_TURN) / view.scale)));
  const snap = (degrees) => Math.round((degrees * 1e6) / step) * step;
  const [left, right] = [one.x, other.x]
    .map((x) => clamp(x, view.x - 0.5, view.x + 0.5))
    .sort((a, b) => a - b);
  const [top, bottom] = [Math.min(one.y, other.y), Math.max(one.y, other.y)];

  // What lies beyond the projection's reach is drawn on its edge.
  const south = bottom >= 0.5 ? -POLE : snap(latitudeAt(bottom));
  const north = top <= -0.5 ? POLE : snap(latitudeAt(top));
  const start = snap(longitudeAt(left));
  const across = snap(longitudeAt(right)) - start;
  if (across >= 2 * HALF_TURN) return { south, north, west: -HALF_TURN, east: HALF_TURN };
  const wrapped = (edge) => eastOf(-HALF_TURN, edge) - HALF_TURN;
  return { south, north, west: wrapped(start), east: wrapped(start + across) };
}

// How far east of `west` a longitude lies, going round the world if need be.
function eastOf(west, longitude) {
  const turn = 2 * HALF_TURN;
  return (((longitude - west) % turn) + turn) % turn;
}

// The smallest box around a mark's events. Its tip gives the count of that box, as a click will.
function selectionOfMark({ ground, matches }, { events, byPlace, inBox }) {
  const { latitudes, longitudes, placeStep } = events;
  // 180°E and 180°W are one line, and a box holds both only if it runs from the first to the second.
  const across = (longitude) => eastOf(ground.west, longitude) + (longitude === -HALF_TURN) / 4;
  const tight = { south: Infinity, north: -Infinity };
  latitudes.forEach((latitude, place) => {
    if (latitude < ground.south || latitude >= ground.north) return;
    const longitude = longitudes[place];
    if (!byPlace[place] || inBox[place] !== Number(matches)) return;
    if (across(longitude) >= ground.east - ground.west) return;
    tight.south = Math.min(tight.south, latitude);
    tight.north = Math.max(tight.north, latitude);
    if (across(longitude) <= across(tight.west ?? longitude)) tight.west = longitude;
    if (across(longitude) >= across(tight.east ?? longitude)) tight.east = longitude;
  });
  const box = boxOnGrid(tight, placeStep);
  const inside = (latitude, place) => boxHolds(box, latitude, longitudes[place]) * byPlace[place];
  return { box, count: latitudes.reduce((sum, latitude, at) => sum + inside(latitude, at), 0) };
}

function drawBox(pen, view, box) {
  const { south, north, west } = box;
  const width = worldX(boxWidth(box) / 1e6) * view.scale;
  const [top, bottom] = [north, south].map((edge) => view.screenY(worldY(edge / 1e6)));
  const left = view.screenX(worldX(west / 1e6));
  pen.save();
  clipToWorld(pen, view);
  pen.beginPath();
  const margin = Math.max(0, LEAST_BOX_PIXELS - Math.max(width, bottom - top)) / 2;
  for (const start of [left, left - view.scale]) {
    pen.rect(start - margin, top - margin, width + 2 * margin, bottom - top + 2 * margin);
  }
  Object.assign(pen, { fillStyle: colour("wash"), strokeStyle: colour("accent"), lineWidth: 1.5 });
  pen.fill();
  pen.stroke();
  pen.restore();
}
