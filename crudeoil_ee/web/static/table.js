const PAGE_ROWS = 50;
const WORDS_AROUND = 7;

// Shows a page of rows at a time, so that its speed does not depend on how many there are.
// onChoose(row, open, byKey) hears of each choice; `open` is whether the article was asked for.
class EventTable {
  constructor(onChoose) {
    this.body = byId("events").tBodies[0];
    this.onChoose = onChoose;
    this.chosen = null;
    byId("previous").onclick = () => this.turnTo(this.start - PAGE_ROWS);
    byId("next").onclick = () => this.turnTo(this.start + PAGE_ROWS);
    byId("more").onclick = () => this.moveTo(this.start + PAGE_ROWS);
    this.body.onclick = (event) => {
      const line = event.target.closest("tr");
      if (line) this.choose(this.rows[this.start + line.sectionRowIndex], true);
    };
    this.body.onkeydown = (event) => {
      const at = this.start + event.target.sectionRowIndex;
      const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -PAGE_ROWS, PageDown: PAGE_ROWS, Home: -Infinity, End: Infinity };
      if (event.key === "Enter" || event.key === " ") this.choose(this.rows[at], true, true);
      else if (event.key in steps) this.moveTo(at + steps[event.key]);
      else return;
      event.preventDefault();
    };
  }

  show(rows) {
    this.rows = rows;
    byId("events").hidden = !rows.length;
    this.turnTo(0);
  }

  turnTo(start) {
    this.start = start;
    const end = Math.min(start + PAGE_ROWS, this.rows.length);
    this.body.replaceChildren(...this.rows.slice(start, end).map(tableLine));
    byId("range").parentNode.hidden = this.rows.length <= PAGE_ROWS;
    byId("range").textContent = `${grouped(start + 1)}–${grouped(end)}`;
    byId("previous").disabled = start === 0;
    byId("next").disabled = byId("more").hidden = end === this.rows.length;
    this.highlight(this.chosen);
  }

  moveTo(wanted) {
    const at = Math.max(0, Math.min(wanted, this.rows.length - 1));
    const start = at - (at % PAGE_ROWS);
    if (start !== this.start) this.turnTo(start);
    this.choose(this.rows[at], false);
    this.focus();
  }

  choose(row, open, byKey = false) {
    this.highlight(row);
    this.onChoose(row, open, byKey);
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

function tableLine(row) {
  const [before, trigger, after] = row.words;
  const [left, right] = [before.split(/\s+/), after.split(/\s+/)];
  const kept = WORDS_AROUND + 1;
  const cell = (name, ...children) => element("td", { class: name }, ...children);
  const classes = ["trigger", row.family, ...row.notes].map((name) => `ee-${name}`).join(" ");
  return element(
    "tr",
    {},
    cell("day", row.day === null ? "Undated" : FULL_DATE.format(dateOf(row.day))),
    cell(
      "name",
      element("span", { class: classes, "data-way": row.way, title: row.type }, row.name),
      row.notes.length ? element("small", {}, row.notes.join(", ")) : "",
    ),
    cell(
      "words",
      (left.length > kept ? "…" : "") + left.slice(-kept).join(" "),
      element("b", {}, trigger),
      right.slice(0, kept).join(" ") + (right.length > kept ? "…" : ""),
    ),
    cell("change", row.change),
    cell("confidence", row.confidence?.toFixed(2) ?? ""),
  );
}
