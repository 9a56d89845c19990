// Days are whole days since 1970. No time zone enters, so every reader sees the same dates.
const DAY = 86400000;
const dateOf = (day) => new Date(day * DAY);
const dateFormat = (parts) => new Intl.DateTimeFormat("en-GB", { timeZone: "UTC", ...parts });
const FULL_DATE = dateFormat({ day: "numeric", month: "short", year: "numeric" });

// Each unit numbers its periods, and knows the first day of each.
const UNITS = [
  { name: "day", of: (day) => day, start: (period) => period },
  { name: "week", of: (day) => Math.floor((day + 3) / 7), start: (period) => period * 7 - 3 },
  {
    name: "month",
    of: (day) => (dateOf(day).getUTCFullYear() - 1970) * 12 + dateOf(day).getUTCMonth(),
    start: (period) => Date.UTC(1970, period) / DAY,
  },
  {
    name: "year",
    of: (day) => dateOf(day).getUTCFullYear() - 1970,
    start: (period) => Date.UTC(1970, period * 12) / DAY,
  },
];
const MOST_PERIODS = 100;

// A lane of bars for each family; `moving` are those that rise and fall. Choosing a family or a
// period calls onChange.
class Timeline {
  constructor(root, families, moving, [firstDay, lastDay], onChange) {
    this.unit = UNITS.find((unit) => unit.of(lastDay) - unit.of(firstDay) < MOST_PERIODS) ?? UNITS.at(-1);
    this.first = this.unit.of(firstDay);
    this.length = this.unit.of(lastDay) - this.first + 1;
    this.moving = moving;
    this.onChange = onChange;
    this.clear();
    this.lanes = families.map((family) => this.lane(family));
    this.axis = this.makeAxis();
    const caption = `Events a ${this.unit.name}, each lane on its own scale. Falls point down. Pale grey has no direction or did not happen.`;
    root.append(
      ...this.lanes.map((lane) => lane.node),
      element("div", { class: "lane" }, element("span", {}), this.axis),
      element("p", { class: "caption" }, caption),
    );
    new ResizeObserver(() => this.labelAxis()).observe(this.axis);
  }

  clear() {
    this.family = this.period = null;
  }

  periodOf(day) {
    return this.unit.of(day) - this.first;
  }

  periodName(period) {
    const [start, next] = [period, period + 1].map((p) => this.unit.start(this.first + p));
    return FULL_DATE.formatRange(dateOf(start), dateOf(next - 1));
  }

  pick(property, value) {
    this[property] = this[property] === value ? null : value;
    this.onChange();
  }

  lane(family) {
    const total = element("span", {});
    const button = element("button", {}, family[0].toUpperCase() + family.slice(1), total);
    const chart = shape("svg", { viewBox: `0 0 ${this.length} 100`, preserveAspectRatio: "none", "aria-hidden": true });
    button.onclick = () => this.pick("family", family);
    chart.onclick = ({ target }) => target.dataset.period && this.pick("period", Number(target.dataset.period));
    return { family, total, button, chart, node: element("div", { class: `lane ee-${family}` }, button, chart) };
  }

  // The axis is the keyboard's way to a period.
  makeAxis() {
    const axis = element("div", {
      class: "axis", role: "slider", tabindex: 0, "aria-label": "Period",
      "aria-valuemin": 0, "aria-valuemax": this.length,
    });
    axis.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const period = (this.period ?? (step > 0 ? -1 : this.length)) + step;
      this.pick("period", period >= 0 && period < this.length ? period : null);
    };
    return axis;
  }

  labelAxis() {
    const short = { day: "numeric", month: "short" };
    const parts = { day: short, week: { ...short, year: "2-digit" }, month: { month: "short", year: "numeric" } };
    const format = dateFormat(parts[this.unit.name] ?? { year: "numeric" });
    const step = Math.ceil(this.length / Math.max(1, Math.floor(this.axis.clientWidth / (this.unit.name === "day" ? 52 : 80))));
    this.axis.replaceChildren();
    for (let period = Math.floor(step / 2); period + step / 4 < this.length; period += step) {
      const label = format.format(dateOf(this.unit.start(this.first + period)));
      this.axis.append(element("span", { style: `left: ${((period + 0.5) / this.length) * 100}%` }, label));
    }
  }

  // `anyFactuality` draws in colour what did not happen too, for a reader who has asked for it.
  draw(rows, anyFactuality) {
    const zeros = () => Array(this.length).fill(0);
    const tallies = new Map(this.lanes.map(({ family }) => [family, { total: 0, up: zeros(), down: zeros(), aside: zeros() }]));
    for (const row of rows) {
      const tally = tallies.get(row.family);
      tally.total++;
      const way = this.moving.has(row.family) ? row.way : "up";
      const drawn = (anyFactuality || row.factual !== false) && (way === "up" || way === "down");
      if (row.period !== null) tally[drawn ? way : "aside"][row.period]++;
    }
    for (const lane of this.lanes) this.drawLane(lane, tallies.get(lane.family));
    const chosen = this.period !== null;
    filled(this.axis, {
      "aria-valuenow": chosen ? this.period + 1 : 0,
      "aria-valuetext": chosen ? this.periodName(this.period) : "All dates",
    }, []);
  }

  drawLane({ family, total, button, chart, node }, tally) {
    total.textContent = grouped(tally.total);
    button.setAttribute("aria-pressed", this.family === family);
    node.classList.toggle("dimmed", this.family !== null && this.family !== family);
    const reach = (counts) => Math.max(...counts.map((count, period) => count + tally.aside[period] / 2));
    const [highest, lowest] = [reach(tally.up), reach(tally.down)];
    const scale = 78 / (highest + lowest || 1);
    const base = 89 - lowest * scale;
    const width = Math.min(0.72, this.length / 22);
    chart.replaceChildren(shape("line", { x1: 0, x2: this.length, y1: base, y2: base }));
    const words = { up: this.moving.has(family) ? "up" : family, down: "down", aside: "other" };
    tally.aside.forEach((aside, period) => {
      const bar = (way, top) =>
        shape("rect", { class: way, x: period + (1 - width) / 2, width, y: base - top * scale, height: tally[way][period] * scale });
      const detail = Object.keys(words).filter((way) => tally[way][period]).map((way) => `${grouped(tally[way][period])} ${words[way]}`);
      chart.append(
        bar("up", aside / 2 + tally.up[period]),
        bar("aside", aside / 2),
        bar("down", -aside / 2),
        shape(
          "rect",
          { class: period === this.period ? "period picked" : "period", "data-period": period, x: period, width: 1, height: 100 },
          shape("title", {}, `${this.periodName(period)}: ${detail.join(", ") || "none"}`),
        ),
      );
    });
  }
}
