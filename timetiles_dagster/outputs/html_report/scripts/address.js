// The selection in the address's fragment, so that a reload or a link shows it again.

// Safari refuses an address that changes with each frame of a drag.
const ADDRESS_DELAY_MS = 150;

function connectAddress(filter) {
  const isSection = () => location.hash && byId(location.hash.slice(1));
  const read = () => filter.set(selectionIn(new URLSearchParams(location.hash.slice(1)), filter));
  const write = () => {
    const fragment = fragmentOf(filter);
    if (!fragment && isSection()) return;
    history.replaceState(null, "", location.href.split("#")[0] + (fragment && `#${fragment}`));
  };
  read();
  // A link to a section scrolls there, and must not cost the selection.
  addEventListener("hashchange", () => (isSection() ? write() : read()));
  let timer;
  filter.watch(() => {
    clearTimeout(timer);
    timer = setTimeout(write, ADDRESS_DELAY_MS);
  });
}

// The options stay as they are, since escaped commas and colons would be hard to read.
function fragmentOf(filter) {
  const { search } = filter;
  const options = selectionOptions(filter).map((pair) => pair.filter(Boolean).join("="));
  return [...options, ...(search ? [new URLSearchParams({ search })] : [])].join("&");
}

// What cannot be read, or does not apply to this page, selects nothing.
function selectionIn(named, { events, rows }) {
  const ends = ["from", "to"].map((name) => parseEnd(named.get(name) ?? ""));
  const period = ends.every(Boolean) && periodBetween(...ends, events.timeStep);
  const box = parseBox(named.get("bbox") ?? "", events.placeStep);
  return {
    period: (events.undated && (named.has("undated") ? LACKING : period)) || null,
    box: (events.unlocated && (named.has("unmapped") ? LACKING : box)) || null,
    search: (rows && named.get("search")?.trim()) || "",
  };
}
