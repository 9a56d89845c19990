const textsOfEvent = (event) => [event.before + event.trigger + event.after, articles[event.article].title, event.source];

// A table of events whose rows open in the reader.
function eventTable(node, reader) {
  const table = new PagedTable(node, eventLine, (event, how) => {
    address.set({ event: event.place });
    reader.show(event, table, how);
  });
  return table;
}

// Shows the events, and beside them the one that the address names, or else the first.
function showEvents(table, rows, reader, usual = rows[0]) {
  const chosen = address.item("event", events) ?? usual;
  table.show(rows, chosen);
  reader.show(chosen, table);
}

// Every view has `items`, a `noun` and `filterNames`. Its `update` draws the items that pass the
// filters and returns them, and `csv` gives their lines.
class EventsView {
  noun = "event";
  filterNames = ["search", ...Object.keys(LISTS), "confidence", "from", "to"];
  items = [...events].sort((a, b) => articles[b.article].order - articles[a.article].order);

  constructor(filters, reader) {
    Object.assign(this, { filters, reader, table: eventTable(byId("events"), reader) });
    this.timeline = articleDays.length ? new Timeline(filters) : null;
    byId("timeline").hidden = !this.timeline;
  }

  update() {
    const [range, family] = [this.filters.range(), address.get("family")];
    const passed = this.items.filter(this.filters.test(textsOfEvent, ["family"]));
    const shown = passed.filter((event) => (!family || event.family === family) && isWithin(range, event.day));
    this.timeline?.draw(passed);
    showEvents(this.table, shown, this.reader);
    return shown;
  }

  // In the order of the input, as `extract` writes them.
  async csv(shown) {
    const lines = [index.csvHeader];
    for (const { article, number } of [...shown].sort((a, b) => a.place - b.place)) lines.push((await stored("csv", article))[number]);
    return lines;
  }
}
