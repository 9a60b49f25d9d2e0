// The events on the map: circles while they are few enough to tell apart, and else shaded tiles.

const CIRCLE_SPACING = 9;
const MOST_CIRCLES = 1200;
const LEAST_RADIUS = 4.5;
const MOST_RADIUS = 18;

const countRange = (marks) => extentOf(marks.map(({ count }) => count));

const overlap = (one, other) =>
  one.west < other.east &&
  other.west < one.east &&
  one.south < other.north &&
  other.south < one.north;

const around = (one, other) => ({
  south: Math.min(one.south, other.south),
  north: Math.max(one.north, other.north),
  west: Math.min(one.west, other.west),
  east: Math.max(one.east, other.east),
});

// Each circle takes in the smaller ones that it would hide. Its ground stays a rectangle that no
// other circle shares, so that a box can select its events and no others.
function gatherCircles(tiles) {
  const circles = [];
  for (const tile of tiles.toSorted((one, other) => other.count - one.count)) {
    const alike = circles.filter(({ matches }) => matches === tile.matches);
    const canGrow = (circle) => {
      const grown = around(circle.ground, tile.ground);
      return alike.every((other) => other === circle || !overlap(other.ground, grown));
    };
    const isNear = ({ x, y }) => (x - tile.x) ** 2 + (y - tile.y) ** 2 < CIRCLE_SPACING ** 2;
    const taker =
      alike.find(({ ground }) => overlap(ground, tile.ground)) ??
      alike.find((circle) => isNear(circle) && canGrow(circle));
    if (taker) {
      taker.count += tile.count;
      taker.ground = around(taker.ground, tile.ground);
    } else circles.push({ ...tile });
  }
  const [, most] = countRange(circles);
  const growth = Math.min(MOST_RADIUS, LEAST_RADIUS * Math.sqrt(most)) - LEAST_RADIUS;
  for (const circle of circles) {
    circle.radius =
      LEAST_RADIUS + (growth * (Math.sqrt(circle.count) - 1)) / (Math.sqrt(most) - 1 || 1);
  }
  return circles.sort((one, other) => one.matches - other.matches || other.count - one.count);
}

function drawCircles(pen, circles) {
  const [matched, unmatched] = [colour("accent"), colour("unmatched")];
  Object.assign(pen, { strokeStyle: colour("panel"), lineWidth: 1, globalAlpha: 0.8 });
  for (const { x, y, radius, matches } of circles) {
    pen.fillStyle = matches ? matched : unmatched;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  }
  pen.globalAlpha = 1;
}

function drawTiles(pen, tiles) {
  const shades = shadeRamp();
  const [least, most] = countRange(tiles).map(Math.log);
  const shadeOf = ({ count, matches }) =>
    matches
      ? 1 + Math.round(((Math.log(count) - least) / (most - least || 1)) * (shades.length - 1))
      : 0;
  const groups = [colour("unmatched"), ...shades].map((ink) => ({ ink, members: [] }));
  for (const tile of tiles) groups[shadeOf(tile)].members.push(tile);
  for (const { ink, members } of groups) {
    pen.fillStyle = ink;
    for (const { left, top, width, height } of members) pen.fillRect(left, top, width, height);
  }
}

function shadeRamp() {
  const [pale, middle, deep] = ["accent-pale", "accent", "accent-deep"].map(colour);
  const toward = (from, to) =>
    [0, 20, 40, 60, 80].map((part) => `color-mix(in srgb, ${from}, ${to} ${part}%)`);
  return [...toward(pale, middle), ...toward(middle, deep), deep];
}

// The nearest of the marks that lie under the pointer, or within `reach` pixels of it.
function markAt(marks, point, reach) {
  const under = marks.filter(
    (mark) =>
      Math.abs(mark.x - point.x) <= MOST_RADIUS + reach &&
      distance(mark, point) <= (mark.radius ?? mark.height) + 2 + reach,
  );
  return under.sort((one, other) => distance(one, point) - distance(other, point))[0];
}
