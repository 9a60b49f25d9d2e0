// One event in the list.

const CELLS_FOR_A_TITLE = 3;
const LONGEST_LINE = 160;

const isolated = (text) => element("bdi", "", text);
const line = (className, ...parts) => element("span", `line ${className}`, ...parts);
const shortened = (text) =>
  text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE - 1)}…` : text;
const cellsText = (cells) => shortened(cells.map((cell) => cell.join(": ")).join(" · "));

// It opens to show every cell.
function rowItem(row, { events, matches, search }) {
  const heading = shortened(row.title || cellsText(row.otherCells.slice(0, CELLS_FOR_A_TITLE)));
  const placeName = shortened(row.placeName);
  const hits = cellsWith(wordsOf(search), row, `${heading}\n${placeName}`);
  const [file, sheet] = row.origin;
  const origin = [isolated(file), ...(sheet ? [" › ", isolated(sheet)] : []), `, row ${row.line}`];
  const summary = element(
    "summary",
    "",
    line(row.title ? "title" : "cells", isolated(heading)),
    line("facts", ...timesOf(row), " · ", ...placeOf(row, placeName, events)),
    line("facts", ...origin),
    hits.length ? line("hits", isolated(cellsText(hits))) : "",
  );
  const details = element("details", "", summary);
  summary.addEventListener("click", () => details.append(cellList(row)), { once: true });
  if (matches === 1) summary.click();
  return element("li", "", details);
}

// The cells that hold a word which the reader would not see otherwise.
function cellsWith(words, row, shown) {
  const unseen = words.filter((word) => !folded(shown).includes(word));
  return row.cells.filter(([, text]) => text && unseen.some((word) => folded(text).includes(word)));
}

function cellList({ cells }) {
  const list = element("dl", "");
  for (const [name, text] of cells) {
    const entry = [element("dt", "", isolated(name)), element("dd", "", isolated(text ?? ""))];
    list.append(element("div", "", ...entry));
  }
  return list;
}

function timesOf({ start, end }) {
  const time = (iso) => element("span", "whole", iso.replace("T", " ").replace("Z", " UTC"));
  if (!start) return end ? ["until ", time(end)] : ["no date"];
  return end && end !== start ? [time(start), " to ", time(end)] : [time(start)];
}

function placeOf({ place, precision }, name, events) {
  if (place === events.unlocated) {
    const lack = precision ? "not on the map" : name ? "not located" : "no place";
    return name ? [isolated(name), ` (${lack})`] : [lack];
  }
  const caveat = ["region", "country"].includes(precision) ? ` (${precision})` : "";
  return name ? [isolated(name), caveat] : [pointText(place, events)];
}

// All that the grid knows of an event.
function bareItem({ moment, place }, events, withheld) {
  const { starts, ends, timeStep, undated, unlocated } = events;
  const from = starts[moment];
  const when = moment < undated && { from, to: Math.max(ends[moment], timeStep.add(from, 1)) };
  const where = place < unlocated ? pointText(place, events) : unmappedText(withheld);
  return element(
    "li",
    "bare",
    line("when", when ? withinText(when) : "no date"),
    line("facts", where),
  );
}

function withinText(period) {
  const [first, last] = periodEnds(period);
  return first === last ? first : `between ${first} and ${last}`;
}

function pointText(place, { latitudes, longitudes, placeStep }) {
  const [north, east] = [latitudes[place], longitudes[place]];
  const isRounded = placeStep > 1 && (north % placeStep || east % placeStep);
  const degrees = (micro) => Math.round(micro) / 1e6;
  return sentences(isRounded && "near", latitudeText(degrees(north)), longitudeText(degrees(east)));
}
