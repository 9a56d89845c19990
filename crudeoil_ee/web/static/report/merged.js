// What the views of series and of incidents share: each row merges the events of many articles.
class MergedView {
  constructor(filters, reader, { rows, csv, leftOut }, table, lineOf) {
    Object.assign(this, { filters, reader, items: fromColumns(rows), lines: csv });
    this.table = new PagedTable(table, lineOf, (row, how) => {
      address.set({ row: row.position, event: "" });
      this.onChoose?.(row);
      reader.show(row, this.table, how);
    });
    const undated = articles.length - articleDays.length;
    const reasons = Object.entries(leftOut).map(([reason, count]) => `${counted(count, "mention")} (${reason})`);
    if (undated) reasons.push(counted(undated, "undated article"));
    this.leftOut = reasons.length ? `Left out: ${reasons.join(", ")}.` : "";
  }

  passing(isInRange) {
    const textsOf = (row) => [row.about[0], ...row.sightings.flatMap((position) => textsOfEvent(events[position]))];
    const range = this.filters.range();
    return this.items.filter(this.filters.test(textsOf)).filter((row) => !range || isInRange(range, row));
  }

  present(rows, printed = rows) {
    const named = address.item("row", this.items);
    const chosen = rows.includes(named) ? named : rows[0];
    this.table.show(rows, chosen, printed);
    this.reader.show(chosen, this.table);
    return chosen;
  }

  csv(shown) {
    const positions = shown.map((row) => row.position).sort((a, b) => a - b);
    return [this.lines[0], ...positions.map((position) => this.lines[position + 1])];
  }

  static whyNone(what) {
    if (events.length && !events.some((event) => event.measure)) return `These events have no measure, so they give no ${what}. Extract the news again with the bundled model.`;
    return articleDays.length ? `The articles give no ${what}.` : `The articles have no dates, so they give no ${what}.`;
  }
}

// Calls `draw` whenever a node's width changes.
function onResize(node, draw) {
  let width = node.clientWidth;
  new ResizeObserver(() => width !== (width = node.clientWidth) && width && draw()).observe(node);
}
