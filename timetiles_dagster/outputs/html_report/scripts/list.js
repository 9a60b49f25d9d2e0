// The matching events, out of those that the page holds in full.

const EVENTS_PER_STEP = 50;

function connectList(filter, listed) {
  const [list, more] = [byId("list"), byId("list-more")];
  let matching = [];

  const extend = () => {
    const shown = list.childElementCount;
    list.append(...matching.slice(shown, shown + EVENTS_PER_STEP).map(listItem));
    more.hidden = list.childElementCount >= matching.length;
  };
  more.onclick = () => {
    extend();
    byId("list-pane").focus({ preventScroll: true });
  };

  filter.watch(() => {
    matching = listed.filter(({ moment, place }) => filter.inPeriod[moment] && filter.inBox[place]);
    list.replaceChildren();
    byId("list-pane").scrollTop = 0;
    extend();
    byId("list-caption").textContent = listCaption(matching, filter.matches);
  });
}

function listCaption(shown, matches) {
  if (!matches) return "No event matches.";
  if (shown.length < matches) {
    return `A random sample: ${number(shown.length)} of ${number(matches)}.`;
  }
  if (matches === 1) return "The only match.";
  return `All ${number(matches)}${shown[0].time ? ", earliest first" : ""}.`;
}

function listItem({
  title,
  cells,
  time,
  placeName,
  latitude,
  longitude,
  precision,
  file,
  sheet,
  row,
}) {
  const isolated = (text) => element("bdi", "", text);
  const brief = (degrees) => Number(degrees.toFixed(4));
  const point =
    latitude !== null && `${latitudeText(brief(latitude))} ${longitudeText(brief(longitude))}`;
  const caveat = !point
    ? ` (not ${precision ? "on the map" : "located"})`
    : ["region", "country"].includes(precision)
      ? ` (${precision})`
      : "";
  const when = time?.replace("T", " ").replace("Z", " UTC") ?? "no date";
  const where = placeName ? [isolated(placeName), caveat] : [point || "no place"];
  const origin = sheet ? [isolated(file), " › ", isolated(sheet)] : [isolated(file)];
  return element(
    "li",
    "",
    title ? element("p", "title", isolated(title)) : element("p", "cells", isolated(cells)),
    element("p", "facts", element("span", "whole", when), " · ", ...where),
    element("p", "facts", ...origin, `, row ${row}`),
  );
}
