// A box in millionths of a degree. If west is greater than east, it lies across the 180th meridian.

const HALF_TURN = 180e6;
const POLE = 90e6;

const boxDegrees = ({ west, south, east, north }) =>
  [west, south, east, north].map((edge) => edge / 1e6);
const boxWidth = ({ west, east }) => east - west + (west <= east ? 0 : 2 * HALF_TURN);

function boxHolds({ south, north, west, east }, latitude, longitude) {
  const isBetween =
    west <= east ? longitude >= west && longitude <= east : longitude >= west || longitude <= east;
  return isBetween && latitude >= south && latitude <= north;
}

// The smallest box around this one whose edges are lines of the grid.
function boxOnGrid({ south, north, west, east }, step) {
  const [down, up] = [Math.floor, Math.ceil].map((round) => (edge) => round(edge / step) * step);
  const box = { south: down(south), north: up(north), west: down(west), east: up(east) };
  const hasClosed = west > east && box.west <= box.east;
  return hasClosed ? { ...box, west: -HALF_TURN, east: HALF_TURN } : box;
}

// The box that "WEST,SOUTH,EAST,NORTH" stands for, or null.
function parseBox(text, step) {
  const edges = text.split(",").map((degrees) => Math.round(parseFloat(degrees) * 1e6));
  const [west, south, east, north] = edges;
  const isOnEarth = edges.every((edge, at) => Math.abs(edge) <= (at % 2 ? POLE : HALF_TURN));
  const isBox = edges.length === 4 && isOnEarth && south <= north;
  return isBox ? boxOnGrid({ south, north, west, east }, step) : null;
}

function boxText(box) {
  const [west, south, east, north] = boxDegrees(box);
  const sides = [[south, north].map(latitudeText), [west, east].map(longitudeText)];
  return sides.map((ends) => [...new Set(ends)].join(" to ")).join(", ");
}
