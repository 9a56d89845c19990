function courseOf({ name, first, last, restart, isOutage }) {
  if (restart !== null && name !== "Restart") return `${rangeName([first, restart])} · restart reported ${restart > first ? `after ${counted(restart - first, "day")}` : "the same day"}`;
  return joined([rangeName([first, last]), isOutage && "no restart reported"]);
}

// The log, with a bar for each incident on one axis of days.
class IncidentsView extends MergedView {
  noun = "incident";
  filterNames = ["search", "name", "commodity", "country", "status", "facility", "actor", "from", "to"];
  whyNone = MergedView.whyNone("incidents");

  constructor(filters, reader, data) {
    super(filters, reader, data, byId("incidents"), (incident, printed) => this.line(incident, printed));
    for (const incident of this.items) {
      [incident.first, incident.last, incident.restart] = [incident.firstReport, incident.lastReport, incident.restartReport].map(dayOf);
      incident.end = incident.restart ?? incident.last;
      incident.where = incident.facility || incident.storm || incident.place || incident.actor;
      incident.about = [joined([...new Set([incident.name, incident.where, ...incident.commodity, ...incident.country.map(countryName)])]), joined([courseOf(incident), incident.volumeText])];
      incident.sentences = { Reports: incident.sightings };
    }
    byId("order").onchange = ({ target }) => {
      address.set({ order: target.value, ...NO_ROW });
      this.update();
    };
    this.table.beforeDraw = (rows) => this.frame(rows);
    onResize(byId("log-axis"), () => this.window && this.labelAxis());
  }

  update() {
    const order = ["articles", "barrels"].includes(address.get("order")) ? address.get("order") : "";
    byId("order").value = order;
    const shown = this.passing(([from, to], { first, end }) => first <= to && from <= end && from <= to);
    shown.sort((a, b) => (order && b[order] - a[order]) || b.first - a.first);
    this.present(shown);
    return shown;
  }

  // The axis spans the rows that are drawn, so that a page of recent incidents fills it.
  frame(rows) {
    if (!rows.length) return;
    const [from, to] = this.filters.range() ?? [-Infinity, Infinity];
    const days = rows.flatMap(({ first, end }) => [first, end]).sort((a, b) => a - b);
    this.window = [clamped(days[0], from, to), clamped(days.at(-1), from, to)];
    this.labelAxis();
  }

  // Where a day starts, in percent of the axis.
  at(day) {
    return clamped((100 * (day - this.window[0])) / (this.window[1] + 1 - this.window[0]), 0, 100);
  }

  labelAxis() {
    const ticks = dateTicks(this.window, Math.max(2, Math.floor(byId("log-axis").clientWidth / 75)));
    const label = ([day, text]) => element("span", { style: `left: ${this.at(day)}%` }, text);
    byId("log-axis").replaceChildren(...ticks.filter(([day]) => this.at(day) < 90).map(label));
  }

  line(incident, printed) {
    const { name, status, first, end, restart, isOutage, where, actor, cause, supply } = incident;
    const notes = status === "actual" ? [] : [status];
    const state = restart !== null ? "restarted" : isOutage ? "open" : "reported";
    const best = events[incident.best];
    const bar = element("span", { class: `bar ${state}`, style: `left: ${this.at(first)}%; width: ${this.at(end + 1) - this.at(first)}%` });
    return element(
      "tr",
      { class: `is-${status}` },
      cell("name", chip({ family: incident.isTaught ? "other" : "supply", notes, name }), small("notes", notes.join()), small("where", where), small("subject", subjectOf(incident))),
      cell(
        "span words",
        element("div", { class: "rail" }, bar),
        small("course", courseOf(incident)),
        printed ? citation(best, true) : "",
        quoted(best, printed),
        labelled({ Cause: cause, Actor: actor !== where && actor, Supply: supply, ...Object.fromEntries(incident.roles) }),
      ),
      cell("figures", element("span", {}, incident.volumeText), small("", counted(incident.articles, "article"))),
    );
  }
}
