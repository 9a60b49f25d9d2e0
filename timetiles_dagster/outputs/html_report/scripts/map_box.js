// The selected box, between the screen and the grid.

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
  const north = top <= -0.5 ? POLE + step : Math.max(snap(latitudeAt(top)), south + step);
  const start = snap(longitudeAt(left));
  const across = Math.max(snap(longitudeAt(right)) - start, step);
  if (across >= 2 * HALF_TURN) return { south, north, west: -HALF_TURN, east: HALF_TURN + step };
  const wrapped = (edge) => edge - 2 * HALF_TURN * Math.floor((edge + HALF_TURN) / (2 * HALF_TURN));
  return { south, north, west: wrapped(start), east: wrapped(start + across) };
}

function boxText({ south, north, west, east }) {
  const latitudes = [south, Math.min(north, POLE)].map((edge) => latitudeText(edge / 1e6));
  const longitudes = [west, Math.min(east, HALF_TURN)].map((edge) => longitudeText(edge / 1e6));
  return `${latitudes.join(" to ")}, ${longitudes.join(" to ")}`;
}

function drawBox(pen, view, { south, north, west, east }) {
  const width = worldX((east - west + (west < east ? 0 : 2 * HALF_TURN)) / 1e6) * view.scale;
  const [top, bottom] = [north, south].map((edge) => view.screenY(worldY(edge / 1e6)));
  const left = view.screenX(worldX(west / 1e6));
  pen.save();
  clipToWorld(pen, view);
  pen.beginPath();
  for (const start of [left, left - view.scale]) pen.rect(start, top, width, bottom - top);
  Object.assign(pen, { fillStyle: colour("wash"), strokeStyle: colour("accent"), lineWidth: 1.5 });
  pen.fill();
  pen.stroke();
  pen.restore();
}
