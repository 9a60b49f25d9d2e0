// The map: what its gestures, keys and buttons do.

const PAN_PIXELS = 60;

class EventMap {
  #marks = [];
  #dragPans = false;
  #isDue = false;

  constructor(filter, backdrop) {
    this.filter = filter;
    this.backdrop = backdrop;
    this.base = new Surface("map-base");
    this.surface = new Surface("map");
    this.view = new MapView(this.surface, filter.events.placeStep);
    this.places = projectPlaces(filter.events);
    this.bounds = placeBounds(this.places, filter.byPlace);
    this.view.fit(this.bounds.most);
    this.#listenToPointer();
    this.#listenToControls();
    this.surface.onStale(() => this.#draw());
    filter.watch(() => this.#drawEvents());
  }

  resetView() {
    this.#move((view) => view.fit(this.bounds.most));
  }

  #move(change) {
    change(this.view);
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#draw();
    });
  }

  #select(corner, opposite) {
    this.filter.set({ box: boxBetween(this.view, corner, opposite, this.filter.events.placeStep) });
  }

  #listenToPointer() {
    const { surface, filter } = this;
    const zoom = (factor, point) => this.#move((view) => view.zoom(factor, point));
    const selectionAt = (point, reach) => {
      const mark = markAt(this.#marks, point, reach);
      return mark && (mark.selection ??= selectionOfMark(mark, filter));
    };
    new Gestures(surface, filter, {
      draw: (start) => (point) => this.#select(start, point),
      dragPans: (event) => this.#dragPans !== event.shiftKey,
      pan: (right, down) => this.#move((view) => view.pan(right, down)),
      zoom,
      selectionAt: (point, reach) => {
        const found = selectionAt(point, reach);
        return found && { box: found.box };
      },
      tipAt: (point) => {
        const found = selectionAt(point, 0);
        return found && counted(found.count, "event");
      },
    });
    surface.onWheel(zoom, () => document.activeElement === surface.canvas);
  }

  #listenToControls() {
    const { surface } = this;
    const pan = (right, down) => () =>
      this.#move((view) => view.pan(right * PAN_PIXELS, down * PAN_PIXELS));
    const zoom = (factor) => () => this.#move((view) => view.zoom(factor));
    const clear = () => this.filter.set({ box: null });
    surface.onKeys({
      ArrowLeft: pan(-1, 0),
      ArrowRight: pan(1, 0),
      ArrowUp: pan(0, -1),
      ArrowDown: pan(0, 1),
      "+": zoom(2),
      "-": zoom(0.5),
      Enter: () => this.#select({ x: 0, y: 0 }, { x: surface.width, y: surface.height }),
      Escape: clear,
    });
    byId("map-in").onclick = zoom(2);
    byId("map-out").onclick = zoom(0.5);
    byId("map-all").onclick = () => this.#move((view) => view.fit(this.bounds.all));
    byId("map-clear").onclick = clear;
    byId("map-select").onclick = () => this.#letDragPan(false);
    byId("map-pan").onclick = () => this.#letDragPan(true);
  }

  #letDragPan(pans) {
    this.#dragPans = pans;
    byId("map-select").ariaPressed = !pans;
    byId("map-pan").ariaPressed = pans;
    this.surface.canvas.classList.toggle("grabs", pans);
  }

  #draw() {
    drawLand(this.base, this.view, this.backdrop.lines);
    this.#drawEvents();
  }

  #drawEvents() {
    const { view, filter } = this;
    const pen = this.surface.blank();
    const { tiles, outOfView } = tileEvents(view, this.places, filter);
    const isDense = tiles.length > MOST_CIRCLES;
    this.#marks = isDense ? tiles : gatherCircles(tiles);
    if (isDense) drawTiles(pen, this.#marks);
    if (filter.area) drawBox(pen, view, filter.area);
    if (!isDense) drawCircles(pen, this.#marks);
    drawTowns(
      pen,
      view,
      this.backdrop.towns,
      isDense ? [] : this.#marks,
      colour(isDense ? "text" : "muted"),
    );
    drawScaleBar(pen, view);

    const shown = tiles.reduce((sum, { count, matches }) => sum + count * matches, 0);
    const [least, most] = countRange(this.#marks);
    byId("map-ramp").hidden = !isDense;
    byId("map-clear").ariaDisabled = !filter.box;
    byId("map-caption").replaceChildren(
      sentences(
        `${counted(shown, "event")} in view${filter.box ? " and selected" : ""}.`,
        isDense && `From ${number(least)} to ${number(most)} in a tile, shaded on a log scale.`,
        !isDense && most > 1 && `Up to ${number(most)} in a circle.`,
      ),
      outOfViewNote(outOfView && number(outOfView)),
    );
  }
}
