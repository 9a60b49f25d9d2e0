// Units of time. A time is seconds since 1970, and the reader's own zone plays no part.

const DAY = 86400;
const A_MONDAY = 4 * DAY;
const MONTH_NAMES = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

const isoText = (time) => new Date(time * 1000).toISOString().slice(0, 19).replace("T", " ");

// Date.UTC would take the years up to 99 for the 1900s.
const monthStart = (year, month) => new Date(0).setUTCFullYear(year, month, 1) / 1000;

const FIRST_TIME = monthStart(1, 0);
const END_OF_TIME = monthStart(10000, 0);
const ALL_TIME = { from: -Infinity, to: Infinity };

// `digits` is how much of an ISO text says where such a unit starts.
function evenUnit(name, seconds, digits, origin = 0) {
  const floor = (time) => Math.floor((time - origin) / seconds) * seconds + origin;
  return { name, seconds, digits, floor, add: (time, count) => floor(time) + count * seconds };
}

function monthlyUnit(name, months) {
  const add = (time, count) => {
    const date = new Date(time * 1000);
    const index = Math.floor((date.getUTCFullYear() * 12 + date.getUTCMonth()) / months);
    return monthStart(0, (index + count) * months);
  };
  const seconds = months * 30.436875 * DAY;
  return { name, seconds, digits: months < 12 ? 7 : 4, floor: (time) => add(time, 0), add };
}

const UNITS = {
  "1s": evenUnit("second", 1, 19),
  "5s": evenUnit("5 seconds", 5, 19),
  "15s": evenUnit("15 seconds", 15, 19),
  "1m": evenUnit("minute", 60, 16),
  "5m": evenUnit("5 minutes", 300, 16),
  "15m": evenUnit("15 minutes", 900, 16),
  "1h": evenUnit("hour", 3600, 16),
  "3h": evenUnit("3 hours", 3 * 3600, 16),
  "6h": evenUnit("6 hours", 6 * 3600, 16),
  "1d": evenUnit("day", DAY, 10),
  "1w": evenUnit("week", 7 * DAY, 10, A_MONDAY),
  "1mo": monthlyUnit("month", 1),
  "3mo": monthlyUnit("quarter", 3),
  "1y": monthlyUnit("year", 12),
  "5y": monthlyUnit("5 years", 60),
  "10y": monthlyUnit("decade", 120),
  "20y": monthlyUnit("20 years", 240),
  "50y": monthlyUnit("50 years", 600),
  "100y": monthlyUnit("century", 1200),
  "500y": monthlyUnit("500 years", 6000),
  "1000y": monthlyUnit("1,000 years", 12000),
};

// In the order of PRECISIONS in grid.py.
const PRECISIONS = ["1s", "1m", "1d", "1mo", "1y"].map((key) => UNITS[key]);

// The finest unit, from `finest` on, of which `seconds` hold at most `most`.
function unitFor(seconds, most, finest) {
  const fits = (unit) => unit.seconds >= finest.seconds && seconds / unit.seconds <= most;
  return Object.values(UNITS).find(fits) ?? UNITS["1000y"];
}

// The first and the last of the period, as briefly as its edges allow: "2024-03" and "2024-05".
function periodEnds({ from, to }) {
  const [start, end] = [Math.max(from, FIRST_TIME), Math.min(to, END_OF_TIME)];
  const fits = (unit) => unit.floor(start) === start && unit.floor(end) === end;
  const { digits } = PRECISIONS.findLast(fits);
  return [start, end - 1].map((time) => isoText(time).slice(0, digits));
}

function periodText(period) {
  const [first, last] = periodEnds(period);
  if (period.from === -Infinity) return `up to ${last}`;
  if (period.to === Infinity) return `from ${first}`;
  return first === last ? first : `${first} to ${last}`;
}

// The period that "2024", "2024-03" or "2024-03-01 14:30" stands for, or null. No text is an open end.
function parseEnd(typed) {
  const text = typed.trim().replace("T", " ");
  if (!text) return ALL_TIME;
  const unit = PRECISIONS.find(({ digits }) => digits === text.length);
  const whole = text + "0001-01-01 00:00:00".slice(text.length);
  const from = Date.parse(`${whole.replace(" ", "T")}Z`) / 1000;
  return unit && from >= FIRST_TIME && isoText(from) === whole
    ? { from, to: unit.add(from, 1) }
    : null;
}

// From the start of one period to the end of another, widened to the grid. Null for all time or none.
function periodBetween({ from }, { to }, step) {
  if (from >= to || (from === -Infinity && to === Infinity)) return null;
  return {
    from: Number.isFinite(from) ? step.floor(from) : from,
    to: Number.isFinite(to) ? step.add(to - 1, 1) : to,
  };
}
