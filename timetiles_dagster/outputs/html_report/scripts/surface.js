// A canvas that is sharp on any screen, with its colours, its tooltip and its gestures.

const LEAST_DRAG = 4;
const LEAST_WIDTH = 100;

const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

class Surface {
  constructor(id) {
    this.canvas = byId(id);
    this.pen = this.canvas.getContext("2d");
    this.tip = this.canvas.parentElement.querySelector(".tip");
    this.#measure();
  }

  #measure() {
    this.width = this.canvas.clientWidth;
    this.height = this.canvas.clientHeight;
  }

  // After a change of size or of the colour scheme.
  onStale(redraw) {
    const refresh = () => {
      this.#measure();
      if (this.width > LEAST_WIDTH) redraw();
    };
    new ResizeObserver(refresh).observe(this.canvas);
    matchMedia("screen and (prefers-color-scheme: dark)").addEventListener("change", refresh);
  }

  blank() {
    this.#measure();
    this.canvas.width = Math.round(this.width * devicePixelRatio);
    this.canvas.height = Math.round(this.height * devicePixelRatio);
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.pen.font = "11px system-ui, sans-serif";
    this.pen.textBaseline = "middle";
    return this.pen;
  }

  pointOf(event, { left, top } = this.canvas.getBoundingClientRect()) {
    return {
      x: clamp(event.clientX - left, 0, this.width),
      y: clamp(event.clientY - top, 0, this.height),
    };
  }

  // `drag(start, event)` gives the function that follows the pointer. `hover` gives a tip's text.
  onPointer({ drag, click, hover }) {
    const { canvas } = this;
    let press = null;
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      canvas.setPointerCapture(event.pointerId);
      // A headline that grows by a line moves the canvas, which must not move the selection.
      press = { start: this.pointOf(event), frame: canvas.getBoundingClientRect(), follow: null };
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!event.isPrimary) return;
      const point = this.pointOf(event, press?.frame);
      this.#showTip(point, press ? null : hover(point));
      if (!press) return;
      const distance = Math.hypot(point.x - press.start.x, point.y - press.start.y);
      if (distance >= LEAST_DRAG) press.follow ??= drag(press.start, event);
      press.follow?.(point);
    });
    canvas.addEventListener("pointerup", () => {
      if (press && !press.follow) click(press.start);
    });
    canvas.addEventListener("lostpointercapture", () => (press = null));
    for (const type of ["pointerleave", "keydown", "wheel"]) {
      canvas.addEventListener(type, () => (this.tip.hidden = true), { passive: true });
    }
  }

  onKeys(actions) {
    this.canvas.addEventListener("keydown", (event) => {
      const action = actions[event.key === "=" ? "+" : event.key];
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action(event);
    });
  }

  #showTip({ x, y }, text) {
    const { tip } = this;
    tip.hidden = !text;
    if (!text) return;
    tip.textContent = text;
    tip.style.left = `${clamp(x - tip.offsetWidth / 2, 0, this.width - tip.offsetWidth)}px`;
    tip.style.top = `${y > tip.offsetHeight + 12 ? y - tip.offsetHeight - 12 : y + 20}px`;
  }
}
