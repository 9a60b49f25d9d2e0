// The events on the map: circles while they are few enough to tell apart, and else shaded tiles.

const CIRCLE_SPACING = 9;
const MOST_CIRCLES = 1200;
const LEAST_RADIUS = 4.5;
const MOST_RADIUS = 18;

const countRange = (marks) => extentOf(marks.map(({ count }) => count));

// Each circle takes in the smaller ones that it would hide.
function gatherCircles(tiles) {
  const circles = [];
  for (const tile of tiles.toSorted((one, other) => other.count - one.count)) {
    const isNear = ({ x, y, matches }) =>
      matches === tile.matches && (x - tile.x) ** 2 + (y - tile.y) ** 2 < CIRCLE_SPACING ** 2;
    const near = circles.find(isNear);
    if (near) near.count += tile.count;
    else circles.push({ ...tile });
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

// The mark under the pointer, if any.
function markAt(marks, { x, y }) {
  const distance = (mark) => Math.hypot(mark.x - x, mark.y - y);
  const under = marks.filter(
    (mark) =>
      Math.abs(mark.x - x) <= MOST_RADIUS && distance(mark) <= (mark.radius ?? mark.height) + 2,
  );
  return under.sort((one, other) => distance(one) - distance(other))[0];
}
