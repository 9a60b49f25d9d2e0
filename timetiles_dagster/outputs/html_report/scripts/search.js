// The search for words in the events' rows.

// Without case and accents. In capitals, ß meets ss, ς meets σ, and ı meets i.
const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    // Phones type curly quotes.
    .replace(/[‘’‚ʼ]/g, "'")
    .replace(/[“”„]/g, '"')
    .toUpperCase();

// Words in quotes count as one.
const wordsOf = (search) =>
  [...folded(search).matchAll(/"([^"]+)"?|[^\s"]+/g)].map(([word, quoted]) => quoted ?? word);

// The rows that hold all the words, and their events as events.js lays out all.
function searchRows(allRows, search, { unlocated }) {
  const words = wordsOf(search);
  const rows = allRows.filter((row) => words.every((word) => row.holds(word)));
  const placeEnds = new Uint32Array(unlocated + 1);
  for (const { place } of rows) placeEnds[place]++;
  for (let place = 1; place <= unlocated; place++) placeEnds[place] += placeEnds[place - 1];
  const [moments, free] = [new Uint16Array(rows.length), placeEnds.slice()];
  for (const { place, moment } of rows) moments[--free[place]] = moment;
  return { rows, moments, placeEnds };
}

function connectSearch(filter) {
  const field = byId("search");
  field.oninput = () => filter.set({ search: field.value.trim() });
  filter.watch(() => {
    if (field.value.trim() !== filter.search) field.value = filter.search;
  });
}
