// The timeline's bars: which periods they stand for, and how many events each has.

const FEWEST_BINS = 12;
const OUTER_TIMES = 0.1;

// `all` holds every date, and `most` leaves out stray ones, such as 1900-01-01.
function timeBounds({ starts, ends }, counts) {
  const all = { from: starts[0], to: extentOf(ends)[1] };
  const [from, last] = extentWithoutOutliers(
    starts,
    counts.subarray(0, starts.length),
    OUTER_TIMES,
  );
  const to = extentOf(ends.filter((_, moment) => starts[moment] <= last))[1];
  return { all, most: to - from < (all.to - all.from) / 3 ? { from, to } : all };
}

class Bins {
  constructor({ from, to }, most, finestUnit) {
    const unit = unitFor(to - from, most, finestUnit);
    const edges = [unit.floor(from)];
    while (edges.at(-1) < to) edges.push(unit.add(edges.at(-1), 1));
    for (let spare = Math.ceil((FEWEST_BINS + 1 - edges.length) / 2); spare > 0; spare--) {
      if (edges[0] > FIRST_TIME) edges.unshift(unit.add(edges[0], -1));
      if (edges.at(-1) < END_OF_TIME) edges.push(unit.add(edges.at(-1), 1));
    }
    Object.assign(this, {
      unit,
      edges,
      length: edges.length - 1,
      from: edges[0],
      to: edges.at(-1),
    });
  }

  // The bin that holds `time`, or the nearest one.
  indexOf(time) {
    let [low, high] = [0, this.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.edges[middle] <= time) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  // In bins from the left edge: 2.5 is the middle of the third.
  positionOf(time) {
    const bin = this.indexOf(time);
    return bin + clamp((time - this.edges[bin]) / (this.edges[bin + 1] - this.edges[bin]), 0, 1);
  }

  period(first, last = first) {
    return { from: this.edges[first], to: this.edges[last + 1] };
  }

  // An event whose date is coarser than the bins is `spread` evenly over those that it may be in.
  // A selection counts it in the one bar where it is `beginning`. In the others it has `begun`.
  fill({ events: { starts, ends }, byMoment, inPeriod }) {
    const sums = ["sure", "sureMatches", "beginning", "begun", "spread", "spreadMatches"];
    const empty = () => Object.fromEntries(sums.map((name) => [name, 0]));
    const bars = Array.from({ length: this.length }, empty);
    let [earlier, later] = [0, 0];
    byMoment.subarray(0, starts.length).forEach((count, moment) => {
      const [start, end] = [starts[moment], ends[moment]];
      if (end <= this.from) earlier += count;
      else if (start >= this.to) later += count;
      else {
        for (let bin = this.indexOf(start); bin < this.length && this.edges[bin] < end; bin++) {
          const overlap = Math.min(end, this.edges[bin + 1]) - Math.max(start, this.edges[bin]);
          const [bar, share] = [bars[bin], (count * overlap) / (end - start)];
          if (overlap === end - start) {
            bar.sure += count;
            bar.sureMatches += count * inPeriod[moment];
          } else {
            bar[start < this.edges[bin] ? "begun" : "beginning"] += count;
            bar.spread += share;
            bar.spreadMatches += share * inPeriod[moment];
          }
        }
      }
    });
    return { bars, earlier, later };
  }
}
