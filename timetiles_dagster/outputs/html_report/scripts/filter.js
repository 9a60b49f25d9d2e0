// What is selected, and the counts that follow from it. The rules are those of `timetiles export`:
// an event counts at the first moment of its date, and a box holds its edges.
//
// `period` is {from, to}, without its end, and `box` is {south, north, west, east} in millionths of
// a degree. Either may be null for no filter, or LACKING for the events without one.

const LACKING = "lacking";
const NO_SELECTION = { period: null, box: null, search: "" };

class Filter {
  #listeners = [];
  #isDue = false;
  #searched = null;

  // `rows` is null in a page that is too large for them.
  constructor(events, rows) {
    Object.assign(this, NO_SELECTION, { events, rows });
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
    showBusy(true);
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#count();
      for (const listener of this.#listeners) listener();
      showBusy(false);
    });
  }

  #count() {
    this.#search();
    this.#markMoments();
    this.#markPlaces();
    const { inPeriod, inBox, byMoment, byPlace } = this;
    const { moments, placeEnds } = this.found;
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

  #search() {
    const { search, rows, events } = this;
    if (search === this.#searched) return;
    this.#searched = search;
    const { moments, placeEnds } = events;
    this.found = search ? searchRows(rows, search, events) : { rows, moments, placeEnds };
  }

  #markMoments() {
    const { period, inPeriod } = this;
    const { starts, undated } = this.events;
    inPeriod.fill(period ? 0 : 1);
    if (period === LACKING) inPeriod[undated] = 1;
    else if (period) {
      for (let moment = 0; moment < undated; moment++) {
        inPeriod[moment] = starts[moment] >= period.from && starts[moment] < period.to;
      }
    }
  }

  #markPlaces() {
    const { box, inBox } = this;
    const { latitudes, longitudes, unlocated } = this.events;
    inBox.fill(box ? 0 : 1);
    if (box === LACKING) inBox[unlocated] = 1;
    else if (box) {
      for (let place = 0; place < unlocated; place++) {
        inBox[place] = boxHolds(box, latitudes[place], longitudes[place]);
      }
    }
  }

  // Those of the rows that are in the period and the box.
  within(rows) {
    return rows.filter(({ moment, place }) => this.inPeriod[moment] && this.inBox[place]);
  }

  // The selections that have edges, or null.
  get range() {
    return this.period === LACKING ? null : this.period;
  }

  get area() {
    return this.box === LACKING ? null : this.box;
  }

  // How many events the selection cannot judge, by the reason. None is counted twice.
  get doubts() {
    const { range, area, inPeriod, byMoment, byPlace } = this;
    const { starts, ends, undated, unlocated } = this.events;
    const { moments, placeEnds } = this.found;
    const doubts = { undated: 0, unlocated: 0, neither: 0, beginEarlier: 0, endLater: 0 };
    const beginsEarlier = (moment) => starts[moment] < range.from && ends[moment] > range.from;
    if (area) doubts.unlocated = byPlace[unlocated];
    if (!range) return doubts;
    doubts.undated = byMoment[undated];
    for (let moment = 0; moment < undated; moment++) {
      if (beginsEarlier(moment)) doubts.beginEarlier += byMoment[moment];
      if (inPeriod[moment] && ends[moment] > range.to) doubts.endLater += byMoment[moment];
    }
    for (const moment of area ? moments.subarray(placeEnds[unlocated - 1]) : []) {
      if (moment === undated) doubts.neither++;
      else if (beginsEarlier(moment)) doubts.unlocated++;
    }
    return doubts;
  }
}
