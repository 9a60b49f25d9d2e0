// The timeline: what its gestures, keys and buttons do.

const LEAST_BAR_WIDTH = 4.5;
// Few events get few bars, which then show more than single events.
const BARS_FOR_FEW_EVENTS = 70;
const TIME_ZOOM = 3;

class Timeline {
  constructor(filter) {
    this.filter = filter;
    this.surface = new Surface("timeline");
    this.bounds = timeBounds(filter.events, filter.byMoment);
    this.view = this.bounds.most;
    this.#listenToPointer();
    this.#listenToControls();
    this.surface.onStale(() => this.#draw());
    filter.watch(() => this.#draw());
  }

  resetView() {
    this.#show(this.bounds.most);
  }

  #show({ from, to }) {
    const { all } = this.bounds;
    const length = Math.min(to - from, all.to - all.from);
    const start = clamp(from, all.from, all.to - length);
    this.view = { from: start, to: start + length };
    this.#draw();
  }

  // What lies at `x` stays there.
  #zoom(factor, { x } = { x: PLOT.left + this.#plotWidth / 2 }) {
    const { from, to } = this.view;
    const share = clamp((x - PLOT.left) / this.#plotWidth, 0, 1);
    const shortest = FEWEST_BINS * this.filter.events.finestUnit.seconds;
    const length = Math.max(Math.max(to - from, shortest) / factor, shortest);
    const start = from + (to - from - length) * share;
    this.#show({ from: start, to: start + length });
  }

  #pan(pixels) {
    const { from, to } = this.view;
    const seconds = ((to - from) * pixels) / this.#plotWidth;
    this.#show({ from: from + seconds, to: to + seconds });
  }

  #zoomIn() {
    const {
      filter: { range },
      view,
      bounds: { all },
    } = this;
    const chosen = range && {
      from: Math.max(range.from, all.from),
      to: Math.min(range.to, all.to),
    };
    const isNew =
      chosen && chosen.from < chosen.to && (chosen.from > view.from || chosen.to < view.to);
    if (isNew) this.#show(chosen);
    else this.#zoom(TIME_ZOOM);
  }

  get #plotWidth() {
    return this.surface.width - PLOT.left - PLOT.right;
  }

  #binAt({ x }) {
    return clamp(
      Math.floor(((x - PLOT.left) / this.#plotWidth) * this.bins.length),
      0,
      this.bins.length - 1,
    );
  }

  // The first and the last bin that the selection touches, or null.
  get #selected() {
    const {
      filter: { range },
      bins,
    } = this;
    const isInView = range && range.to > bins.from && range.from < bins.to;
    return isInView ? [bins.indexOf(range.from), bins.indexOf(range.to - 1)] : null;
  }

  #select(one, other = one) {
    const [first, last] = [one, other]
      .map((bin) => clamp(bin, 0, this.bins.length - 1))
      .sort((a, b) => a - b);
    this.filter.set({ period: this.bins.period(first, last) });
  }

  #slide([first, last], bins) {
    const steps = clamp(bins, -first, this.bins.length - 1 - last);
    this.#select(first + steps, last + steps);
  }

  // A selection that fills most of the view is narrowed by dragging, and not moved.
  #canGrab(bin) {
    const [first, last] = this.#selected ?? [];
    return bin >= first && bin <= last && last - first < this.bins.length / 2;
  }

  #listenToPointer() {
    const zoom = (factor, point) => this.#zoom(factor, point);
    new Gestures(this.surface, this.filter, {
      draw: (start) => {
        const [bin, held] = [this.#binAt(start), this.#selected];
        return this.#canGrab(bin)
          ? (point) => this.#slide(held, this.#binAt(point) - bin)
          : (point) => this.#select(bin, this.#binAt(point));
      },
      dragPans: (event) => event.shiftKey,
      pan: (right) => this.#pan(right),
      zoom,
      selectionAt: (point) => {
        const [period, { range }] = [this.bins.period(this.#binAt(point)), this.filter];
        return { period: range?.from === period.from && range.to === period.to ? null : period };
      },
      tipAt: (point) => {
        const bin = this.#binAt(point);
        const { sure, beginning, begun } = this.bars[bin];
        this.surface.canvas.classList.toggle("grabs", this.#canGrab(bin));
        const lines = [
          periodText(this.bins.period(bin)),
          counted(sure + beginning, "event"),
          beginning && `${number(beginning)} of them with a coarser date that begins here`,
          begun && `Perhaps also some of ${number(begun)} with a coarser date`,
        ];
        return lines.filter(Boolean).join("\n");
      },
    });
    this.surface.onWheel(zoom);
  }

  #listenToControls() {
    const step = (bins) => (event) => {
      const held = this.#selected;
      if (!held) this.#select(bins > 0 ? 0 : this.bins.length - 1);
      else if (event.shiftKey) this.#select(held[0], Math.max(held[0], held[1] + bins));
      else this.#slide(held, bins);
    };
    const [zoomIn, zoomOut] = [() => this.#zoomIn(), () => this.#zoom(1 / TIME_ZOOM)];
    const clear = () => this.filter.set({ period: null });
    this.surface.onKeys({
      ArrowLeft: step(-1),
      ArrowRight: step(1),
      "+": zoomIn,
      "-": zoomOut,
      Escape: clear,
    });
    byId("timeline-in").onclick = zoomIn;
    byId("timeline-out").onclick = zoomOut;
    byId("timeline-all").onclick = () => this.#show(this.bounds.all);
    byId("timeline-clear").onclick = clear;
  }

  #draw() {
    const { filter } = this;
    const { total, finestUnit } = filter.events;
    const most = Math.min(this.#plotWidth / LEAST_BAR_WIDTH, Math.max(total, BARS_FOR_FEW_EVENTS));
    this.bins = new Bins(this.view, most, finestUnit);
    const { bars, earlier, later } = this.bins.fill(filter);
    this.bars = bars;
    drawTimeline(this.surface, this.bins, bars, filter.range);

    const beyond = [
      earlier && `${number(earlier)} earlier`,
      later && `${number(later)} later`,
    ].filter(Boolean);
    byId("timeline-clear").ariaDisabled = !filter.period;
    byId("timeline-caption").replaceChildren(
      sentences(
        `Events per ${this.bins.unit.name}${filter.box ? ", under the filter by place" : ""}.`,
        bars.some(({ spread }) => spread) &&
          "Hatched: dates coarser than a bar, spread over their period.",
      ),
      outOfViewNote(beyond.join(" and ")),
    );
  }
}
