// A canvas that is sharp on any screen, with its colours, its tooltip, its keys and its wheel.

const LEAST_WIDTH = 100;

const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

class Surface {
  constructor(id) {
    this.canvas = byId(id);
    this.pen = this.canvas.getContext("2d");
    this.tip = this.canvas.parentElement.querySelector(".tip");
    this.#measure();
    for (const type of ["pointerleave", "keydown", "wheel"]) {
      this.canvas.addEventListener(type, () => (this.tip.hidden = true), { passive: true });
    }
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

  // The wheel scrolls the page, unless `isInUse()`. A touchpad's pinch comes as the wheel with Ctrl.
  onWheel(zoom, isInUse = () => false) {
    const listener = (event) => {
      if (!event.ctrlKey && !isInUse()) return;
      event.preventDefault();
      zoom(2 ** (-clamp(event.deltaY, -40, 40) / 80), this.pointOf(event));
    };
    this.canvas.addEventListener("wheel", listener, { passive: false });
  }

  onKeys(actions) {
    this.canvas.addEventListener("keydown", (event) => {
      const action = actions[event.key === "=" ? "+" : event.key];
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action(event);
    });
  }

  showTip({ x, y }, text) {
    const { tip } = this;
    tip.hidden = !text;
    if (!text) return;
    tip.textContent = text;
    tip.style.left = `${clamp(x - tip.offsetWidth / 2, 0, this.width - tip.offsetWidth)}px`;
    tip.style.top = `${y > tip.offsetHeight + 12 ? y - tip.offsetHeight - 12 : y + 20}px`;
  }
}
