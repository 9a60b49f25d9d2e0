// Draws the timeline's bars, its axes and the selection.

const PLOT = { left: 58, right: 16, top: 10, bottom: 36 };
const LEAST_CEILING = 4;
const TICK_SPACING = 58;

function drawTimeline(surface, bins, bars, range) {
  const pen = surface.blank();
  const [width, floor] = [surface.width - PLOT.left - PLOT.right, surface.height - PLOT.bottom];
  const xOf = (position) => Math.round(PLOT.left + (position / bins.length) * width);
  const top = roundCeiling(
    Math.max(LEAST_CEILING, ...bars.map(({ sure, spread }) => sure + spread)),
  );
  // However small its count, a bar can be seen.
  const heightOf = (count) => count && Math.max(2, (count / top) * (floor - PLOT.top));

  pen.textAlign = "right";
  for (const count of [0, top / 2, top].filter(Number.isInteger)) {
    const y = Math.round(floor - heightOf(count));
    pen.fillStyle = colour(count ? "line" : "edge");
    pen.fillRect(PLOT.left, y, width, 1);
    pen.fillStyle = colour("muted");
    pen.fillText(
      count.toLocaleString("en-US", count >= 1e5 ? { notation: "compact" } : {}),
      PLOT.left - 8,
      y,
    );
  }

  if (range && range.to > bins.from && range.from < bins.to) {
    const [left, right] = [range.from, range.to].map((time) => xOf(bins.positionOf(time)));
    pen.fillStyle = colour("wash");
    pen.fillRect(left, 0, right - left, floor);
    pen.fillStyle = colour("accent");
    if (range.from >= bins.from) pen.fillRect(left - 1, 0, 1, floor);
    if (range.to <= bins.to) pen.fillRect(right - 1, 0, 1, floor);
  }

  const [matched, unmatched] = [colour("accent"), colour("unmatched")];
  const [maybeMatched, maybeUnmatched] = [matched, unmatched].map((ink) => hatching(pen, ink));
  const gap = width / bins.length > 16 ? 2 : 1;
  bars.forEach((bar, bin) => {
    const draw = (ink, base, count) => {
      pen.fillStyle = ink;
      pen.fillRect(xOf(bin), floor - base, xOf(bin + 1) - xOf(bin) - gap, -heightOf(count));
    };
    draw(unmatched, 0, bar.sure > bar.sureMatches ? bar.sure : 0);
    draw(matched, 0, bar.sureMatches);
    draw(maybeUnmatched, heightOf(bar.sure), bar.spread > bar.spreadMatches ? bar.spread : 0);
    draw(maybeMatched, heightOf(bar.sure), bar.spreadMatches);
  });
  drawTicks(pen, bins, xOf, floor);
}

function roundCeiling(count) {
  const power = 10 ** Math.floor(Math.log10(count));
  return [10, 12, 16, 20, 30, 40, 50, 60, 80, 100]
    .map((tenths) => (tenths * power) / 10)
    .find((top) => top >= count && Number.isInteger(top));
}

function hatching(pen, ink) {
  const tile = Object.assign(element("canvas", ""), { width: 4, height: 4 }).getContext("2d");
  tile.fillStyle = ink;
  for (let at = 0; at < 4; at++) tile.fillRect(at, 3 - at, 1, 1);
  tile.globalAlpha = 0.15;
  tile.fillRect(0, 0, 4, 4);
  return pen.createPattern(tile.canvas, "repeat");
}

function drawTicks(pen, bins, xOf, floor) {
  const unit = unitFor(
    bins.to - bins.from,
    (2 * (xOf(bins.length) - xOf(0))) / TICK_SPACING,
    bins.unit,
  );
  const every = Math.ceil(
    (TICK_SPACING * (bins.to - bins.from)) / unit.seconds / (xOf(bins.length) - xOf(0)),
  );
  // A day, a month or a year that is one bar has its name under its middle.
  const namesBars = unit === bins.unit && PRECISIONS.includes(unit) && unit.seconds >= DAY;
  let [context, contextEnd] = ["", -Infinity];
  const first = unit.add(Math.max(bins.from, FIRST_TIME) - 1, 1);
  pen.textAlign = "center";
  for (let time = first; time < Math.min(bins.to, END_OF_TIME); time = unit.add(time, every)) {
    const x = xOf(bins.positionOf(time) + (namesBars ? 0.5 : 0));
    const [name, within] = tickLabel(time, unit);
    pen.fillStyle = colour("edge");
    pen.fillRect(x - 1, floor, 1, 5);
    pen.fillStyle = colour("muted");
    if (x + pen.measureText(name).width / 2 > xOf(bins.length) + PLOT.right) break;
    pen.fillText(name, x, floor + 14);
    const half = pen.measureText(within).width / 2;
    if (within === context || x - half < contextEnd || x + half > xOf(bins.length) + PLOT.right)
      continue;
    pen.fillText(within, x, floor + 28);
    [context, contextEnd] = [within, x + half + 8];
  }
}

// A tick's own name, and that of the longer period around it.
function tickLabel(time, { digits }) {
  const date = new Date(time * 1000);
  const [year, month] = [String(date.getUTCFullYear()), MONTH_NAMES[date.getUTCMonth()]];
  const day = `${date.getUTCDate()} ${month}`;
  const byDigits = { 4: [year, ""], 7: [month, year], 10: [day, year] };
  return byDigits[digits] ?? [isoText(time).slice(11, digits), `${day} ${year}`];
}
