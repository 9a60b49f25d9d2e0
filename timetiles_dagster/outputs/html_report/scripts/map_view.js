// What the map shows. In Mercator's projection, the world is a square of side 1.

const FURTHEST_LATITUDE = 85.0511;
const WIDEST_SCALE = 2 ** 26;
// Events at one point get a view of about this many degrees, so that it shows where that is.
const DEGREES_AROUND_A_POINT = 3;
const MAP_MARGIN = 28;

const worldX = (longitude) => longitude / 360;
const longitudeAt = (x) => x * 360;
const latitudeAt = (y) => (-Math.atan(Math.sinh(y * 2 * Math.PI)) * 180) / Math.PI;

function worldY(latitude) {
  const radians = (clamp(latitude, -FURTHEST_LATITUDE, FURTHEST_LATITUDE) * Math.PI) / 180;
  return -Math.asinh(Math.tan(radians)) / (2 * Math.PI);
}

class MapView {
  x = 0;
  y = 0;
  // Pixels for the world's width.
  scale = 1;

  constructor(surface, placeStep) {
    this.surface = surface;
    // Any closer, and the grid's squares would pass for exact points.
    this.mostScale = Math.min(WIDEST_SCALE, 16 / worldX(placeStep / 1e6));
  }

  // The world repeats sideways: this is the copy of `x` nearest to the middle.
  screenX(x) {
    const offset = x - this.x;
    return (offset - Math.round(offset)) * this.scale + this.surface.width / 2;
  }

  screenY(y) {
    return (y - this.y) * this.scale + this.surface.height / 2;
  }

  worldAt({ x, y }) {
    const { width, height } = this.surface;
    return { x: this.x + (x - width / 2) / this.scale, y: this.y + (y - height / 2) / this.scale };
  }

  fit({ left, right, top, bottom }) {
    const { width, height } = this.surface;
    const isPoint = left === right && top === bottom;
    const across = isPoint ? worldX(DEGREES_AROUND_A_POINT) : right - left;
    this.#scaleTo(
      Math.min((width - 2 * MAP_MARGIN) / across, (height - 2 * MAP_MARGIN) / (bottom - top)),
    );
    this.#moveTo((left + right) / 2, (top + bottom) / 2);
  }

  pan(right, down) {
    this.#moveTo(this.x + right / this.scale, this.y + down / this.scale);
  }

  zoom(factor, around = { x: this.surface.width / 2, y: this.surface.height / 2 }) {
    const before = this.worldAt(around);
    this.#scaleTo(this.scale * factor);
    const after = this.worldAt(around);
    this.#moveTo(this.x + before.x - after.x, this.y + before.y - after.y);
  }

  #scaleTo(scale) {
    const least = Math.min(this.surface.width, this.surface.height) - 2 * MAP_MARGIN;
    this.scale = clamp(scale, least, this.mostScale);
  }

  #moveTo(x, y) {
    this.x = x - Math.round(x);
    this.y = clamp(y, -0.5, 0.5);
  }
}
