// The events' whole rows, as listing.py packs them: in batches, column by column.

async function unpackRows({ batches, sheets, ...layout }) {
  const [sheetNames, ...unpacked] = await Promise.all([sheets, ...batches].map(unpackJson));
  const rows = unpacked.flatMap((batch) =>
    batch.fields.job.map((_, at) => new Row(batch, at, { sheetNames, layout })),
  );
  const byText = (one, other) => (one < other ? -1 : one > other ? 1 : 0);
  return rows.sort(
    (one, other) =>
      !one.start - !other.start ||
      byText(one.start, other.start) ||
      one.job - other.job ||
      one.line - other.line,
  );
}

class Row {
  #columns;
  #at;
  #shared;
  #text;

  constructor({ fields, columns }, at, shared) {
    for (const name in fields) this[name] = fields[name][at];
    [this.#columns, this.#at, this.#shared] = [columns, at, shared];
  }

  // Each column's name and text, which is null in an empty cell.
  get cells() {
    return this.#columns.map(([name, cells]) => [name, cells[this.#at]]);
  }

  // The filled cells that are not its title, time or place.
  get otherCells() {
    const { roleColumns } = this.#shared.layout;
    return this.cells.filter(([name, text]) => text && !roleColumns.includes(name));
  }

  get placeName() {
    const { placeColumns, isCombined } = this.#shared.layout;
    const cells = new Map(this.cells);
    const name = placeColumns.flatMap((column) => cells.get(column) || []).join(", ");
    // The members may each name the town.
    return isCombined ? [...new Set(name.split(", "))].join(", ") : name;
  }

  // The names of its file and its sheet.
  get origin() {
    return this.#shared.sheetNames[this.job];
  }

  holds(word) {
    this.#text ??= folded([this.title, ...this.cells.map(([, text]) => text)].join("\n"));
    return this.#text.includes(word);
  }
}
