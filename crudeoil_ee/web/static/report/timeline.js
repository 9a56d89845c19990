// A range shorter than this is drawn among its neighbours.
const LEAST_DAYS = 7;

// A lane of bars for each family, under one for all events. It shows the dates that the filters
// hold, and sets them: choosing a bar or dragging over several zooms in.
class Timeline {
  constructor(filters) {
    this.filters = filters;
    this.extent = [articleDays[0], articleDays.at(-1)];
    this.bulk = bulkOf(articleDays);
    const present = new Set(events.map((event) => event.family));
    this.moving = new Set(events.filter((event) => event.direction).map((event) => event.family));
    this.lanes = ["", ...index.families.filter((family) => present.has(family))].map((family) => this.lane(family));
    byId("lanes").append(...this.lanes.map((lane) => lane.node));
    byId("earlier").onclick = () => this.shift(-1);
    byId("later").onclick = () => this.shift(1);
    byId("zoom-out").onclick = () => this.zoomOut();
    byId("axis").onkeydown = (event) => this.press(event);
    new ResizeObserver(() => this.rows && byId("axis").clientWidth !== this.width && this.draw(this.rows)).observe(byId("axis"));
  }

  lane(family) {
    const [total, moves] = [element("span", { class: "total" }), element("span", { class: "moves" })];
    const button = element("button", {}, element("span", {}, capitalised(family || "all events")), moves, total);
    const chart = shape("svg", { preserveAspectRatio: "none", "aria-hidden": true });
    const counts = element("div", { class: "counts" });
    const track = element("div", { class: "track" }, family ? "" : counts, chart);
    button.onclick = () => this.filters.set({ family: address.get("family") === family ? "" : family });
    track.onpointerdown = (event) => event.button || this.drag(track, event);
    const node = element("div", { class: `lane ${family ? `ee-${family}` : "all"}` }, button, track);
    return { family, total, moves, button, chart, counts, node };
  }

  drag(track, down) {
    const { left, width } = track.getBoundingClientRect();
    const under = ({ clientX }) => clamped(Math.floor(((clientX - left) / width) * this.length), 0, this.length - 1);
    const between = (event) => [under(down), under(event)].sort((a, b) => a - b);
    const stop = () => (track.onpointermove = track.onpointerup = track.onpointercancel = null);
    track.setPointerCapture(down.pointerId);
    track.onpointermove = (event) => this.shade(between(event));
    track.onpointercancel = () => {
      stop();
      this.draw(this.rows);
    };
    track.onpointerup = (event) => {
      stop();
      const [first, last] = between(event);
      const range = [this.periodRange(first)[0], this.periodRange(last)[1]];
      if (String(range) === String(this.filters.range())) this.zoomOut();
      else this.filters.setRange(range);
    };
  }

  press(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) this.shift(step);
    else if (event.key === "ArrowUp") this.zoomOut();
    else if (event.key === "ArrowDown") this.filters.setRange(this.periodRange(0));
    else return;
    event.preventDefault();
  }

  // The chosen range with no open end, or null.
  chosen() {
    return this.filters.range()?.map((day, end) => (Number.isFinite(day) ? day : this.extent[end])) ?? null;
  }

  shift(step) {
    const range = this.chosen() ? shifted(this.chosen(), step) : this.periodRange(step > 0 ? 0 : this.length - 1);
    this.filters.setRange(range[1] < this.extent[0] || range[0] > this.extent[1] ? null : range);
  }

  zoomOut() {
    const range = this.chosen() && widened(this.chosen());
    this.filters.setRange(!range || (range[0] <= this.bulk[0] && range[1] >= this.bulk[1]) ? null : range);
  }

  periodRange(period) {
    return periodRange(this.unit, this.first + period);
  }

  // Sets the days in view, and the finest unit whose bars are wide enough to choose.
  frame() {
    const range = this.chosen();
    const margin = range && range[1] - range[0] + 1 < LEAST_DAYS ? LEAST_DAYS - 1 : 0;
    const wanted = range && [Math.max(range[0] - margin, this.extent[0]), Math.min(range[1] + margin, this.extent[1])];
    this.window = wanted && wanted[0] <= wanted[1] ? wanted : this.bulk;
    this.width = byId("axis").clientWidth;
    const leastWidth = narrow.matches || matchMedia("(pointer: coarse)").matches ? 20 : 9;
    this.unit = margin && wanted === this.window ? UNITS[0] : unitFor(this.window, Math.max(8, this.width / leastWidth));
    this.first = this.unit.of(this.window[0]);
    this.length = this.unit.of(this.window[1]) - this.first + 1;
    return margin && wanted === this.window ? range.map((day) => day - this.first) : null;
  }

  // `rows` have passed every filter but the family and the dates.
  draw(rows) {
    this.rows = rows;
    const shaded = this.frame();
    const { tallies, outside } = this.count(rows);
    for (const lane of this.lanes) this.drawLane(lane, tallies.get(lane.family));
    if (shaded) this.shade(shaded);

    const range = this.chosen();
    byId("window").textContent = `${rangeName(range && range[0] <= range[1] ? range : this.window)}, by ${this.unit.name}`;
    this.labelAxis();
    byId("zoom-out").hidden = byId("earlier").hidden = byId("later").hidden = !range;
    const all = element("button", { class: "link" }, "Show all dates");
    all.onclick = () => this.filters.setRange(this.extent);
    byId("outside").replaceChildren(...(outside ? [`${counted(outside, "event")} far from these dates ${outside > 1 ? "are" : "is"} not drawn. `, all] : []));
  }

  count(rows) {
    const range = this.filters.range();
    const zeros = () => Array(this.length).fill(0);
    const tallies = new Map(this.lanes.map(({ family }) => [family, { total: 0, rises: 0, falls: 0, up: zeros(), down: zeros(), aside: zeros() }]));
    const all = tallies.get("");
    // What did not happen is grey, unless the reader has asked for it.
    const anyStatus = address.get("status") !== "";
    const periods = new Map();
    let outside = 0;
    for (const { family, direction, status, day } of rows) {
      const tally = tallies.get(family);
      const way = this.moving.has(family) ? direction : "up";
      const side = (anyStatus || status === "actual" || !status) && (way === "up" || way === "down") ? way : "aside";
      if (isWithin(range, day)) {
        all.total++;
        tally.total++;
        tally.rises += side === "up";
        tally.falls += side === "down";
      }
      if (isWithin(this.window, day)) {
        if (!periods.has(day)) periods.set(day, this.unit.of(day) - this.first);
        tally[side][periods.get(day)]++;
        all.up[periods.get(day)]++;
      } else outside += !range && day !== null;
    }
    return { tallies, outside };
  }

  drawLane({ family, total, moves, button, chart, counts, node }, tally) {
    const chosen = address.get("family");
    total.textContent = grouped(tally.total);
    moves.textContent = this.moving.has(family) ? `▲${grouped(tally.rises)} ▼${grouped(tally.falls)}` : "";
    button.setAttribute("aria-pressed", family !== "" && chosen === family);
    const reach = (side) => Math.max(...side.map((count, period) => count + tally.aside[period] / 2));
    const [highest, lowest] = [reach(tally.up), reach(tally.down)];
    node.hidden = family !== "" && family !== chosen && !tally.total && !highest && !lowest;
    node.classList.toggle("dimmed", chosen !== "" && chosen !== family);
    const scale = 84 / (highest + lowest || 1);
    const base = 92 - lowest * scale;
    const width = Math.min(0.72, this.length / 22);
    const words = { up: this.moving.has(family) ? "up" : family || "in all", down: "down", aside: "other" };
    const names = (this.names = family ? this.names : tally.up.map((_, period) => rangeName(this.periodRange(period))));
    chart.setAttribute("viewBox", `0 0 ${this.length} 100`);
    chart.replaceChildren(shape("line", { x1: 0, x2: this.length, y1: base, y2: base }));
    tally.aside.forEach((aside, period) => {
      const sides = Object.keys(words).filter((side) => tally[side][period]);
      const tops = { up: aside / 2 + tally.up[period], aside: aside / 2, down: -aside / 2 };
      const bar = (side) =>
        shape("rect", { class: side, x: period + (1 - width) / 2, width, y: base - tops[side] * scale, height: tally[side][period] * scale });
      const detail = sides.map((side) => `${grouped(tally[side][period])} ${words[side]}`).join(", ");
      const tip = shape("title", {}, `${names[period]}: ${detail || "none"}`);
      chart.append(...sides.map(bar), shape("rect", { class: "period", "data-period": period, x: period, width: 1, height: 100 }, tip));
    });
    if (family) return;
    const texts = tally.up.map((count) => (count < 1000 ? String(count || "") : `${(count / 1000).toFixed(count < 9950 ? 1 : 0)}k`));
    const fits = texts.every((text) => 6 * text.length + 1 <= this.width / this.length);
    counts.replaceChildren(...(fits ? texts : [`up to ${grouped(highest)} a ${this.unit.name}`]).map((text) => element("span", {}, text)));
  }

  shade([first, last]) {
    for (const period of byId("lanes").querySelectorAll(".period")) {
      period.classList.toggle("picked", first <= period.dataset.period && period.dataset.period <= last);
    }
  }

  labelAxis() {
    const axis = byId("axis");
    const step = Math.ceil(this.length / Math.max(1, Math.floor(this.width / 64)));
    axis.replaceChildren();
    for (let period = Math.floor(step / 2); period + step / 4 < this.length; period += step) {
      const label = this.unit.format.format(dateOf(this.periodRange(period)[0]));
      axis.append(element("span", { style: `left: ${((period + 0.5) / this.length) * 100}%` }, label));
    }
    const range = this.chosen();
    filled(axis, {
      "aria-valuemin": this.extent[0],
      "aria-valuemax": this.extent[1],
      "aria-valuenow": (range ?? this.extent)[0],
      "aria-valuetext": range ? byId("window").textContent : "All dates",
    }, []);
  }
}
