// Town names and the scale bar.

const EQUATOR_METRES = 40075017;
const PIXELS_FOR_A_TOWN = 26000;
const TOWN_METRES = 10000;
const CENTRE_METRES = 150;
const TOWNS_TO_TRY = 400;
const CIRCLES_TO_NAME = 12;

const metresPerPixel = ({ y, scale }) =>
  (EQUATOR_METRES * Math.cos((latitudeAt(y) * Math.PI) / 180)) / scale;

function label(pen, text, x, y, ink) {
  Object.assign(pen, {
    strokeStyle: colour("land"),
    lineWidth: 3,
    lineJoin: "round",
    fillStyle: ink,
  });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

function townsInView(view, { xs, ys, names }) {
  const { width, height } = view.surface;
  const towns = [];
  for (let town = 0; town < names.length; town++) {
    const [x, y] = [view.screenX(xs[town]), view.screenY(ys[town])];
    if (x > 0 && x < width && y > 10 && y < height - 24) towns.push({ x, y, name: names[town] });
  }
  return towns;
}

// The towns at the largest circles come first. No name covers a circle or crowds another name.
function drawTowns(pen, view, allTowns, circles, ink) {
  const { width, height } = view.surface;
  const towns = townsInView(view, allTowns);
  // Further off, a name beside a circle would wrongly pass for that of the events' place.
  const isAt = (town, circle) =>
    distance(town, circle) < clamp(TOWN_METRES / metresPerPixel(view), 2, circle.radius + 2);
  const largest = circles
    .toSorted((one, other) => other.count - one.count)
    .slice(0, CIRCLES_TO_NAME);
  const atCircles = largest.flatMap((circle) => {
    const near = towns.filter(
      (town) => Math.abs(town.x - circle.x) < MOST_RADIUS && isAt(town, circle),
    );
    const isRightThere = (town) => distance(town, circle) * metresPerPixel(view) < CENTRE_METRES;
    return near.find(isRightThere) ?? near[0] ?? [];
  });
  const [placed, named] = [[], new Set()];
  for (const town of new Set([...atCircles, ...towns.slice(0, TOWNS_TO_TRY)])) {
    const cover = circles.find((circle) => distance(town, circle) < circle.radius + 2);
    if (cover && (named.has(cover) || !isAt(town, cover))) continue;
    const { x } = cover ?? town;
    const [length, gap] = [pen.measureText(town.name).width, (cover?.radius ?? 1) + 4];
    const hasRoom = ({ left, right, y }) =>
      left > 0 &&
      right < width &&
      !placed.some(
        (other) => Math.abs(other.y - y) < 24 && left < other.right + 20 && right > other.left - 20,
      ) &&
      !circles.some(
        (at) =>
          Math.abs(at.y - y) < at.radius + 6 && left < at.x + at.radius && right > at.x - at.radius,
      );
    const sides = [x + gap, x - gap - length].map((left) => ({
      left,
      right: left + length,
      y: town.y,
    }));
    const spot = sides.find(hasRoom);
    if (!spot) continue;
    label(pen, town.name, spot.left, spot.y, cover ? colour("text") : ink);
    if (cover) named.add(cover);
    else pen.fillRect(town.x - 1, town.y - 1, 2, 2);
    if (placed.push(spot) >= (width * height) / PIXELS_FOR_A_TOWN) break;
  }
}

// Left out of wide views, across which no one scale holds.
function drawScaleBar(pen, view) {
  if (view.surface.height / view.scale > 0.1) return;
  const metres = roundBelow(metresPerPixel(view) * 80);
  const [length, y] = [metres / metresPerPixel(view), view.surface.height - 11];
  label(
    pen,
    metres < 1000 ? `${metres} m` : `${number(metres / 1000)} km`,
    length + 20,
    y,
    colour("muted"),
  );
  pen.fillRect(14, y, length, 1);
}
