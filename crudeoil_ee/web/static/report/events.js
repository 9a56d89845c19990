const textsOfEvent = (event) => [event.before + event.trigger + event.after, articles[event.article].title, event.source];

// Every view has `items`, a `noun`, `filterNames` and a `table`. Its `update` draws the items that pass the
// filters and returns them, and `csv` gives their lines.
class EventsView {
  noun = "event";
  filterNames = ["search", ...Object.keys(LISTS).filter((name) => name !== "kind"), "confidence", "from", "to"];
  items = [...events].sort((a, b) => articles[b.article].order - articles[a.article].order);

  constructor(filters, reader) {
    Object.assign(this, { filters, reader });
    this.table = new PagedTable(byId("events"), eventLine, (event, how) => {
      address.set({ event: event.position });
      reader.show(event, this.table, how);
    });
    this.timeline = articleDays.length ? new Timeline(filters) : null;
    byId("timeline").hidden = !this.timeline;
  }

  update() {
    const [range, family] = [this.filters.range(), address.get("family")];
    const passed = this.items.filter(this.filters.test(textsOfEvent, ["family"]));
    const shown = passed.filter((event) => (!family || event.family === family) && isWithin(range, event.day));
    this.timeline?.draw(passed);
    const chosen = address.item("event", events) ?? shown[0];
    this.table.show(shown, chosen);
    this.reader.show(chosen, this.table);
    return shown;
  }

  // In the order of the input, as `extract` writes them.
  async csv(shown) {
    const lines = [index.csvHeader];
    for (const { article, number } of [...shown].sort((a, b) => a.position - b.position)) lines.push((await stored("csv", article))[number]);
    return lines;
  }
}
