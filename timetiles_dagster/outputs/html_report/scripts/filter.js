// What is selected, and the counts that follow from it.
//
// `period` is {from, to} and `box` is {south, north, west, east} in millionths of a degree, each
// without its upper edge. Either may be null for no filter, or LACKING for the events without one.

const LACKING = "lacking";
const HALF_TURN = 180e6;
const POLE = 90e6;

class Filter {
  period = null;
  box = null;
  #listeners = [];
  #isDue = false;

  constructor(events) {
    this.events = events;
    this.inPeriod = new Uint8Array(events.undated + 1);
    this.inBox = new Uint8Array(events.unlocated + 1);
    // The timeline shows the events in the box, and the map those in the period.
    this.byMoment = new Uint32Array(events.undated + 1);
    this.byPlace = new Uint32Array(events.unlocated + 1);
    this.#count();
  }

  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  // However many changes come in one frame, the events are counted once.
  set(change) {
    Object.assign(this, change);
    if (this.#isDue) return;
    this.#isDue = true;
    byId("explorer").ariaBusy = "true";
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#count();
      for (const listener of this.#listeners) listener();
      byId("explorer").ariaBusy = "false";
    });
  }

  #count() {
    this.#markMoments();
    this.#markPlaces();
    const { inPeriod, inBox, byMoment, byPlace } = this;
    const { moments, placeEnds } = this.events;
    let matches = 0;
    byMoment.fill(0);
    for (let place = 0, event = 0; place < placeEnds.length; place++) {
      const isInBox = inBox[place];
      let here = 0;
      for (const end = placeEnds[place]; event < end; event++) {
        here += inPeriod[moments[event]];
        byMoment[moments[event]] += isInBox;
      }
      byPlace[place] = here;
      matches += here * isInBox;
    }
    this.matches = matches;
  }

  #markMoments() {
    const { period, inPeriod } = this;
    const { starts, ends, undated } = this.events;
    inPeriod.fill(period ? 0 : 1);
    if (period === LACKING) inPeriod[undated] = 1;
    else if (period) {
      for (let moment = 0; moment < undated; moment++) {
        inPeriod[moment] = starts[moment] >= period.from && ends[moment] <= period.to ? 1 : 0;
      }
    }
  }

  #markPlaces() {
    const { box, inBox } = this;
    const { latitudes, longitudes, unlocated } = this.events;
    inBox.fill(box ? 0 : 1);
    if (box === LACKING) inBox[unlocated] = 1;
    else if (box) {
      const { south, north, west, east } = box;
      for (let place = 0; place < unlocated; place++) {
        const longitude = longitudes[place];
        const isBetween =
          west < east
            ? longitude >= west && longitude < east
            : longitude >= west || longitude < east;
        inBox[place] = isBetween && latitudes[place] >= south && latitudes[place] < north ? 1 : 0;
      }
    }
  }

  // The selections that have edges, or null.
  get range() {
    return this.period === LACKING ? null : this.period;
  }

  get area() {
    return this.box === LACKING ? null : this.box;
  }

  // Events whose day, month or year lies partly in the period.
  get undecided() {
    const { range, inPeriod, byMoment } = this;
    const { starts, ends, undated } = this.events;
    let count = 0;
    for (let moment = 0; range && moment < undated; moment++) {
      const overlaps = starts[moment] < range.to && ends[moment] > range.from;
      if (overlaps && !inPeriod[moment]) count += byMoment[moment];
    }
    return count;
  }
}
