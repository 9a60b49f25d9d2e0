// The events' places in the map's projection, and the rectangles that hold them.

const PLACES_TO_FIT_BY = 5000;
const OUTER_PLACES = 0.03;
const LEAST_OCEAN_DEGREES = 60;

function projectPlaces({ latitudes, longitudes }) {
  const [xs, ys] = [new Float64Array(latitudes.length), new Float64Array(latitudes.length)];
  for (let place = 0; place < xs.length; place++) {
    xs[place] = worldX(longitudes[place] / 1e6);
    const isSameRow = place > 0 && latitudes[place] === latitudes[place - 1];
    ys[place] = isSameRow ? ys[place - 1] : worldY(latitudes[place] / 1e6);
  }
  return { xs, ys };
}

// `all` holds every place, and `most` leaves out stray ones, such as 0°N 0°E.
function placeBounds({ xs, ys }, counts) {
  const cut = seam(xs);
  const unwrapped = xs.map((x) => (x < cut ? x + 1 : x));
  const stride = Math.ceil(xs.length / PLACES_TO_FIT_BY);
  const some = Array.from({ length: Math.ceil(xs.length / stride) }, (_, at) => at * stride);
  const core = (values) => {
    const order = some.toSorted((one, other) => values[one] - values[other]);
    const [sorted, weights] = [values, counts].map((of) => order.map((place) => of[place]));
    return extentWithoutOutliers(sorted, weights, OUTER_PLACES);
  };
  const rectangle = ([left, right], [top, bottom]) => ({ left, right, top, bottom });
  const size = ({ left, right, top, bottom }) => Math.max(right - left, bottom - top);
  const all = rectangle(extentOf(unwrapped), extentOf(ys));
  const most = rectangle(core(unwrapped), core(ys));
  return { all, most: size(most) < size(all) / 5 ? most : all };
}

// Where to cut the world open: in the widest stretch without events, or else at 180°.
function seam(xs) {
  const taken = new Uint8Array(361);
  for (let place = 0; place < xs.length; place++)
    taken[Math.floor(longitudeAt(xs[place]) + 180)] = 1;
  const degrees = [...taken.keys()].filter((degree) => taken[degree]);
  let [cut, widest] = [-Infinity, degrees[0] + 360 - degrees.at(-1) + LEAST_OCEAN_DEGREES];
  for (let at = 1; at < degrees.length; at++) {
    const gap = degrees[at] - degrees[at - 1];
    if (gap > widest) [cut, widest] = [worldX(degrees[at] - gap / 2 - 180), gap];
  }
  return cut;
}
