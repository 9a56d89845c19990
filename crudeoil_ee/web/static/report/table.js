const PAGE_ROWS = 50;

// Shows a page of rows at a time, so that its speed does not depend on how many there are.
// lineOf(row, printed) draws a row. onChoose(row, {open, byKey}) hears of each choice; `open` is
// whether the reader asked to go to it.
class PagedTable {
  constructor(table, lineOf, onChoose) {
    Object.assign(this, { table, lineOf, onChoose, body: table.createTBody(), rows: [], start: 0, chosen: null });
    this.range = element("span", { class: "range" });
    this.previous = element("button", { "aria-label": "Previous page" }, "‹");
    this.next = element("button", { "aria-label": "Next page" }, "›");
    this.pager = element("nav", { class: "pager", "aria-label": "Pages" }, this.range, this.previous, this.next);
    table.after(this.pager);
    this.previous.onclick = () => this.moveTo(this.start - PAGE_ROWS);
    this.next.onclick = () => this.moveTo(this.start + PAGE_ROWS);
    this.body.onclick = (event) => {
      const line = event.target.closest("tr");
      if (line) this.choose(this.rows[this.start + line.sectionRowIndex], { open: true });
    };
    this.body.onkeydown = (event) => {
      const at = this.start + event.target.sectionRowIndex;
      const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -PAGE_ROWS, PageDown: PAGE_ROWS, Home: -Infinity, End: Infinity };
      if (event.key === "Enter" || event.key === " ") this.choose(this.rows[at], { open: true, byKey: true });
      else if (event.key in steps) this.moveTo(at + steps[event.key]);
      else return;
      event.preventDefault();
    };
    addEventListener("beforeprint", () => table.offsetParent && this.draw(this.printed, true));
    addEventListener("afterprint", () => this.turnTo(this.start));
  }

  // Opens on the page that holds `chosen`. Paper gets all the `printed` rows.
  show(rows, chosen, printed = rows) {
    Object.assign(this, { rows, chosen, printed });
    this.table.hidden = !rows.length;
    this.turnTo(Math.max(0, rows.indexOf(chosen)));
  }

  turnTo(at) {
    this.start = at - (at % PAGE_ROWS);
    const end = Math.min(this.start + PAGE_ROWS, this.rows.length);
    this.draw(this.rows.slice(this.start, end), false);
    this.pager.hidden = this.rows.length <= PAGE_ROWS;
    this.range.textContent = `${grouped(this.start + 1)}–${grouped(end)} of ${grouped(this.rows.length)}`;
    this.previous.disabled = this.start === 0;
    this.next.disabled = end === this.rows.length;
    this.highlight(this.chosen);
  }

  draw(rows, printed) {
    this.beforeDraw?.(rows);
    this.body.replaceChildren();
    for (const row of rows) this.body.append(this.lineOf(row, printed));
  }

  moveTo(wanted) {
    this.choose(this.rows[clamped(wanted, 0, this.rows.length - 1)], {});
    this.focus();
  }

  choose(row, how) {
    const at = this.rows.indexOf(row);
    if (at >= 0 && (at < this.start || at >= this.start + PAGE_ROWS)) this.turnTo(at);
    this.highlight(row);
    this.onChoose(row, how);
  }

  // The table is one stop for the Tab key; arrows move within it.
  highlight(row) {
    this.chosen = row;
    const lines = [...this.body.rows];
    const current = lines.find((_, offset) => this.rows[this.start + offset] === row);
    this.stop = current ?? lines[0];
    for (const line of lines) {
      filled(line, { "aria-current": line === current, tabindex: line === this.stop ? 0 : -1 }, []);
    }
  }

  focus() {
    this.stop?.focus();
  }
}
