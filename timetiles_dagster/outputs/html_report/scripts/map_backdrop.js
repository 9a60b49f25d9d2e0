// Land and borders, and lines of latitude and longitude where those say little.

// Outlines at 1:50 million are a few kilometres off, so they fade where that would mislead.
const FADE_FROM_SCALE = 2 ** 16;

async function unpackBackdrop({ unitsPerDegree, ...packed }) {
  const points = async ({ longitude, latitude }) => ({
    xs: (await unpackIntegers(longitude)).map((units) => worldX(units / unitsPerDegree)),
    ys: (await unpackIntegers(latitude)).map((units) => worldY(units / unitsPerDegree)),
  });
  const [ends, isCoast, outlines, towns, names] = await Promise.all([
    unpackIntegers(packed.lineEnds),
    unpackIntegers(packed.isCoast),
    points(packed.outlines),
    points(packed.towns),
    unpackJson(packed.townNames),
  ]);
  const lines = Array.from(ends, (end, line) => {
    const [xs, ys] = [outlines.xs, outlines.ys].map((all) =>
      all.subarray(ends[line - 1] ?? 0, end),
    );
    return { xs, ys, isCoast: Boolean(isCoast[line]), across: extentOf(xs), down: extentOf(ys) };
  });
  return { lines, towns: { ...towns, names } };
}

function clipToWorld(pen, { surface: { width, height }, scale }) {
  pen.beginPath();
  pen.rect(Math.max(0, (width - scale) / 2), 0, Math.min(width, scale), height);
  pen.clip();
}

function drawLand(surface, view, lines) {
  const pen = surface.blank();
  const detail = clamp(1 - Math.log2(view.scale / FADE_FROM_SCALE) / 3, 0, 1);
  const [coasts, borders] = [true, false].map((isCoast) =>
    tracePaths(
      view,
      lines.filter((line) => line.isCoast === isCoast),
    ),
  );
  pen.fillStyle = colour("sea");
  pen.fillRect(0, 0, surface.width, surface.height);
  clipToWorld(pen, view);
  pen.fillStyle = colour("land");
  pen.fill(coasts.areas, "evenodd");
  pen.globalAlpha = (1 - detail) * 0.6;
  pen.fillRect(0, 0, surface.width, surface.height);
  Object.assign(pen, {
    globalAlpha: 0.3 + 0.7 * detail,
    strokeStyle: colour("coast"),
    lineWidth: 0.8,
  });
  pen.stroke(coasts.edges);
  pen.stroke(borders.edges);
  pen.globalAlpha = 0.4 * (1 - detail);
  if (detail < 1) pen.stroke(graticule(view));
}

function graticule(view) {
  const { width, height } = view.surface;
  const [from, to] = [view.worldAt({ x: 0, y: 0 }), view.worldAt({ x: width, y: height })];
  const step = roundBelow(longitudeAt(160 / view.scale));
  const path = new Path2D();
  for (let line = Math.ceil(longitudeAt(from.x) / step); line * step < longitudeAt(to.x); line++) {
    path.moveTo(view.screenX(worldX(line * step)), 0);
    path.lineTo(view.screenX(worldX(line * step)), height);
  }
  for (let line = Math.ceil(latitudeAt(to.y) / step); line * step < latitudeAt(from.y); line++) {
    path.moveTo(0, view.screenY(worldY(line * step)));
    path.lineTo(width, view.screenY(worldY(line * step)));
  }
  return path;
}

function tracePaths(view, lines) {
  const { width, height } = view.surface;
  const [from, to] = [view.worldAt({ x: 0, y: 0 }), view.worldAt({ x: width, y: height })];
  const [areas, edges] = [new Path2D(), new Path2D()];
  for (const { xs, ys, across, down } of lines) {
    if (down[1] < from.y || down[0] > to.y) continue;
    for (const turn of [-1, 0, 1]) {
      if (across[1] + turn < from.x || across[0] + turn > to.x) continue;
      for (let at = 0, lastX = Infinity, lastY = Infinity; at < xs.length; at++) {
        const [x, y] = [(xs[at] + turn - from.x) * view.scale, (ys[at] - from.y) * view.scale];
        const isOnSeam = Math.abs(xs[at]) === 0.5;
        if (!isOnSeam && at < xs.length - 1 && Math.abs(x - lastX) + Math.abs(y - lastY) < 1.5)
          continue;
        // Land is cut along the 180th meridian, and that cut is no coast.
        const isCut = isOnSeam && xs[at - 1] === xs[at];
        areas[at ? "lineTo" : "moveTo"](x, y);
        edges[at && !isCut ? "lineTo" : "moveTo"](x, y);
        [lastX, lastY] = [x, y];
      }
    }
  }
  return { areas, edges };
}
