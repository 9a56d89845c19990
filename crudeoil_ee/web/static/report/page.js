const VIEWS = {
  events: () => new EventsView(filters, reader),
  series: async () => new SeriesView(filters, reader, await unpack("series-data")),
  incidents: async () => new IncidentsView(filters, reader, await unpack("incidents-data")),
};

const reader = new Reader();
const filters = new Filters(update);
const views = {};
let view, shown;

const viewName = () => (Object.hasOwn(VIEWS, address.get("view")) ? address.get("view") : "events");

async function openView() {
  const name = viewName();
  const opened = await (views[name] ??= VIEWS[name]());
  if (name !== viewName()) return; // The reader moved on while this one was unpacked.
  view = opened;
  for (const part of document.querySelectorAll("[data-view]")) part.hidden = part.dataset.view !== name;
  for (const tab of byId("tabs").children) tab.setAttribute("aria-pressed", tab.value === name);
  filters.offer(view);
  update();
}

function update() {
  shown = view.update();
  const active = filters.described();
  const [first, last] = filters.range() ?? [];
  const total = counted(view.items.length, view.noun);
  byId("count").textContent = active.length ? `${grouped(shown.length)} of ${total}` : total;
  byId("active").replaceChildren(
    ...active.map(({ name, text }) => {
      const button = element("button", { title: "Remove this filter" }, text);
      button.onclick = () => filters.set({ [name]: "" });
      return button;
    }),
  );
  byId("left-out").textContent = view.leftOut ?? "";
  byId("clear").hidden = !active.length;
  byId("download").disabled = byId("print").disabled = !shown.length;
  byId("nothing").hidden = shown.length > 0;
  byId("nothing").textContent = !view.items.length
    ? (view.whyNone ?? "No events were found.")
    : first > last ? "From is later than To." : `No ${view.noun} passes these filters.`;
}

for (const tab of byId("tabs").children) {
  tab.onclick = () => {
    address.set({ view: tab.value === "events" ? "" : tab.value, ...NO_ROW });
    openView();
  };
}
byId("clear").onclick = () => {
  filters.clear();
  view.table.focus();
};
byId("print").onclick = () => print();
byId("download").onclick = async () => download(`${viewName()}.csv`, await view.csv(shown));

onpopstate = () => {
  // Back from a phone's article returns to its row. Any other change is a new address to show.
  if (reader.isCovering() && history.state && !history.state.reading) return reader.cover();
  address.read();
  openView();
};

const undated = events.filter((event) => event.day === null).length;
byId("summary").textContent = joined([
  `${counted(events.length, "event")} in ${counted(index.documents, "article")}`,
  articleDays.length && rangeName([articleDays[0], articleDays.at(-1)]),
  index.minConfidence && `events with a confidence below ${index.minConfidence} are left out`,
  undated && (articleDays.length ? `${counted(undated, "undated event")} not on the timeline` : "no dates, so no timeline"),
  index.partlyRead && `${counted(index.partlyRead, "article")} with unread text in another language`,
]);
byId("reader").hidden = !events.length;
await openView();
if (address.get(viewName() === "events" ? "event" : "row") && viewName() !== "series") view.table.stop?.scrollIntoView({ block: "nearest" });
