// What a mouse and fingers do on the map and the timeline.
//
// A finger belongs to the page: it scrolls or pans, and draws a selection only after a button has
// asked for one. Two fingers zoom.

const LEAST_DRAG = 4;
const FINGER_REACH = 16;
const DOUBLE_CLICK_MS = 250;

const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
const middleOf = (one, other) => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });

// `target` has:
//   draw(start)               gives the function that follows the pointer with a selection
//   dragPans(event)           whether a drag of the mouse pans instead
//   pan(right, down), zoom(factor, point)
//   selectionAt(point, reach) the change of the filter that a click there makes, if any
//   tipAt(point)
class Gestures {
  // Where each pointer that is down was last seen.
  #points = new Map();
  #press = null;
  #isArmed = false;
  #waitingClick;

  constructor(surface, filter, target) {
    Object.assign(this, { surface, filter, target });
    const { canvas } = surface;
    this.button = byId(`${canvas.id}-draw`);
    this.button.onclick = () => this.#arm(!this.#isArmed);
    canvas.onpointerdown = (event) => this.#down(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#up(event);
    this.#listenToClicks();
  }

  #arm(isArmed) {
    this.#isArmed = this.button.ariaPressed = isArmed;
    this.surface.canvas.classList.toggle("armed", isArmed);
  }

  #down(event) {
    if (event.button !== 0) return;
    const { surface, filter } = this;
    surface.canvas.setPointerCapture(event.pointerId);
    if (event.isPrimary || !this.#points.size) {
      this.#points.clear();
      this.#press = {
        start: surface.pointOf(event),
        // A headline that grows by a line moves the canvas, which must not move the selection.
        frame: surface.canvas.getBoundingClientRect(),
        isFinger: event.pointerType === "touch",
        before: { period: filter.period, box: filter.box },
      };
    } else {
      // What the first finger drew was the start of a pinch.
      if (this.#press.hasDrawn) filter.set(this.#press.before);
      Object.assign(this.#press, { follow: this.#pan, hasDrawn: false });
    }
    this.#points.set(event.pointerId, surface.pointOf(event, this.#press.frame));
  }

  #move(event) {
    const { surface, target } = this;
    const [press, last] = [this.#press, this.#points.get(event.pointerId)];
    const point = surface.pointOf(event, last && press.frame);
    surface.showTip(point, last ? null : target.tipAt(point));
    if (!last) return;
    this.#points.set(event.pointerId, point);
    const [other] = [...this.#points.values()].filter((each) => each !== point);
    if (other) return this.#pinch(other, last, point);
    if (distance(point, press.start) >= LEAST_DRAG) press.follow ??= this.#drag(point, event);
    press.follow?.(point, last);
  }

  #up({ pointerId }) {
    this.#points.delete(pointerId);
    if (this.#press?.hasDrawn) this.#arm(false);
  }

  #pan = (point, last) => this.target.pan(last.x - point.x, last.y - point.y);

  #pinch(still, last, point) {
    const middle = middleOf(still, point);
    this.#pan(middle, middleOf(still, last));
    this.target.zoom((distance(still, point) || 1) / (distance(still, last) || 1), middle);
  }

  #drag(point, event) {
    const { start, isFinger } = this.#press;
    this.#press.hasDrawn = this.#isArmed || !(isFinger || this.target.dragPans(event));
    if (this.#press.hasDrawn) {
      clearTimeout(this.#waitingClick);
      return this.target.draw(start);
    }
    const isScroll = isFinger && Math.abs(point.y - start.y) > Math.abs(point.x - start.x);
    return isScroll ? null : this.#pan;
  }

  // A click waits a moment for a second one. If that comes later, it takes the first one back.
  #listenToClicks() {
    const { surface, filter, target } = this;
    let beforeFirst;
    surface.canvas.onclick = ({ detail: clicks }) => {
      if (!this.#press || this.#press.follow) return;
      const { start, isFinger, before } = this.#press;
      clearTimeout(this.#waitingClick);
      if (clicks > 1) {
        filter.set(beforeFirst);
        target.zoom(2, start);
        return;
      }
      const change = target.selectionAt(start, isFinger ? FINGER_REACH : 0);
      beforeFirst = before;
      showBusy(true);
      this.#waitingClick = setTimeout(() => filter.set(change), DOUBLE_CLICK_MS);
    };
  }
}
