const LONGEST_SHOWN = 4;

function seriesName(figure) {
  const { name, details, source, status, unit } = figure;
  return joined([source, subjectOf(figure), [name, ...details].join(", ") + (unit && unit !== "%" ? ` (${unit})` : ""), status !== "actual" && status]);
}

// A long series comes first, but a poll or a price's moves yield to the figures that they are about.
function prominence({ 0: { status, measure, isChange }, length }) {
  return status !== "actual" || (measure === "price" && isChange) ? length / 2 : length;
}

const comparisons = ({ consensusText, surpriseText, revisionText }) =>
  [["consensus", consensusText], ["surprise", surpriseText], ["revised by", revisionText]].filter(([, text]) => text);

function figureLine(figure, printed) {
  const best = events[figure.best];
  return element(
    "tr",
    { class: `is-${figure.status}` },
    cell(
      "period",
      printed ? element("p", {}, element("b", {}, figure.about[0])) : "",
      figure.period,
      citation(best, printed),
      printed ? quoted(best, true) : "",
    ),
    cell("figures", element("span", {}, figure.valueText)),
    cell("figures against", ...comparisons(figure).map(([label, text]) => element("span", {}, element("small", {}, `${label} `), text))),
    cell("reports", counted(figure.articles, "article"), small("dissent", figure.dissent && `${grouped(figure.dissent)} ${figure.dissent > 1 ? "differ" : "differs"}`)),
  );
}

// One series at a time, out of those whose figures pass the filters.
class SeriesView extends MergedView {
  noun = "figure";
  filterNames = ["search", "commodity", "country", "measure", "kind", "status", "source", "from", "to"];
  whyNone = MergedView.whyNone("series");

  constructor(filters, reader, data) {
    super(filters, reader, data, byId("figures"), figureLine);
    const names = new Map();
    for (const figure of this.items) {
      figure.day = dayOf(figure.date);
      figure.period = figure.isPrediction ? `As of ${dayName(figure.day)}` : rangeName([figure.from, figure.to].map(dayOf));
      if (!names.has(figure.series)) names.set(figure.series, seriesName(figure));
      figure.about = [names.get(figure.series), joined([figure.period, figure.valueText, ...comparisons(figure).map((pair) => pair.join(" "))])];
      figure.sentences = { "This figure": figure.sightings, "Another figure": figure.dissenting, "The consensus": figure.polls };
    }
    byId("series-choice").onchange = ({ target }) => this.open(target.value);
    onResize(byId("chart"), () => this.figures.length && this.drawChart());
  }

  update() {
    const shown = this.passing((range, figure) => isWithin(range, figure.day));
    const bySeries = new Map();
    for (const figure of [...shown].sort((a, b) => a.day - b.day)) {
      if (!bySeries.has(figure.series)) bySeries.set(figure.series, []);
      bySeries.get(figure.series).push(figure);
    }
    this.all = [...bySeries.values()].sort((a, b) => prominence(b) - prominence(a));
    byId("chart-panel").hidden = !shown.length;
    const choice = byId("series-choice");
    choice.replaceChildren();
    for (const figures of this.all) choice.append(new Option(`${figures[0].about[0]} · ${counted(figures.length, "figure")}`, figures[0].series));
    choice.parentNode.firstChild.textContent = `Series (${grouped(this.all.length)})`;
    // The longest of each subject, or a price's change and percent would crowd out the rest.
    const subjects = new Set();
    const isNew = ([figure]) => subjects.size < subjects.add(subjectOf(figure) + figure.measure).size;
    const longest = this.all.filter((figures) => figures.length > 1).filter(isNew).slice(0, LONGEST_SHOWN);
    byId("longest").replaceChildren(...(longest.length > 1 ? longest : []).map((figures) => this.thumbnail(figures)));
    this.drawSeries();
    return shown;
  }

  thumbnail(figures) {
    const { picture } = seriesChart(figures, { width: 170, height: 30, withAxes: false });
    const button = element("button", { value: figures[0].series, title: figures[0].about[0] }, element("span", {}, figures[0].about[0]), picture);
    button.onclick = () => this.open(button.value);
    return button;
  }

  open(series) {
    address.set({ series, ...NO_ROW });
    this.drawSeries();
  }

  drawSeries() {
    const wanted = String(address.item("row", this.items)?.series ?? address.get("series"));
    this.figures = this.all.find(([figure]) => String(figure.series) === wanted) ?? this.all[0] ?? [];
    this.chosen = this.present([...this.figures].reverse(), this.all.flat());
    if (!this.chosen) return;
    byId("series-choice").value = this.chosen.series;
    for (const button of byId("longest").children) button.setAttribute("aria-pressed", button.value === byId("series-choice").value);
    byId("chart-key").textContent = [
      this.chosen.isPrediction && "Each is drawn on the day of its report.",
      this.figures.some((figure) => figure.consensus !== null) && "◇ is the consensus.",
      this.figures.some((figure) => figure.dissent) && "Orange: some articles give another figure.",
      "Choose a point to read its sentences.",
    ].filter(Boolean).join(" ");
    this.drawChart();
  }

  drawChart() {
    const width = byId("chart").clientWidth;
    const { picture, x, y } = seriesChart(this.figures, { width, height: 220, withAxes: true });
    const ring = shape("circle", { class: "ring", r: 7 });
    this.point = (figure) => {
      filled(ring, { cx: x(figure.day), cy: y(figure.value) }, []);
      byId("readout").textContent = figure.about[1];
    };
    // The nearest point answers, since a finger cannot hit one of 250. Its day matters most.
    const nearest = ({ clientX, clientY }) => {
      const box = picture.getBoundingClientRect();
      const distance = ({ day, value }) => Math.abs(x(day) - clientX + box.left) + Math.abs(y(value) - clientY + box.top) / 20;
      return this.figures.reduce((best, figure) => (distance(figure) < distance(best) ? figure : best));
    };
    picture.onpointermove = (event) => this.point(nearest(event));
    picture.onpointerleave = () => this.point(this.chosen);
    picture.onclick = (event) => this.table.choose(nearest(event), { open: true });
    picture.append(ring);
    byId("chart").replaceChildren(picture);
    this.point(this.chosen);
  }

  onChoose(figure) {
    address.set({ series: figure.series });
    this.point((this.chosen = figure));
  }
}
