async function unpack(id) {
  const packed = await fetch(`data:application/gzip;base64,${byId(id).textContent}`);
  return new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).json();
}

const index = await unpack("index");
const { articles, rows } = index;
const filters = byId("filters");
const narrow = matchMedia("(max-width: 999px)");

for (const article of articles) {
  const day = Date.parse(article.published?.slice(0, 10)) / DAY;
  article.day = Number.isInteger(day) ? day : null;
  article.order = article.day === null ? -Number.MAX_VALUE : Date.parse(article.published) || day * DAY;
}
rows.sort((a, b) => articles[b.article].order - articles[a.article].order);
const days = articles.map((article) => article.day).filter((day) => day !== null).sort((a, b) => a - b);
const families = index.families.filter((family) => rows.some((row) => row.family === family));
const moving = new Set(rows.filter((row) => row.way).map((row) => row.family));
const timeline = days.length ? new Timeline(byId("timeline"), families, moving, [days[0], days.at(-1)], update) : null;
for (const row of rows) {
  row.day = articles[row.article].day;
  row.period = row.day === null ? null : timeline.periodOf(row.day);
}

// The article beside the table.

const table = new EventTable(read);
const view = new ArticleView(byId("article"), (number) =>
  table.highlight(rows.find((row) => row.article === shownArticle && row.number === number)),
);
let shownArticle = null;
let block = {};

async function read(row, open, byKey) {
  const number = Math.floor(row.article / index.blockSize);
  if (block.number !== number) block = { number, articles: unpack(`block-${number}`) };
  const html = (await block.articles)[row.article % index.blockSize];
  if (row !== table.chosen) return; // The reader moved on while this one was unpacked.
  if (shownArticle !== row.article) {
    shownArticle = row.article;
    view.show(html);
    const { id, source, published } = articles[row.article];
    const time = published?.slice(10).replace(/^T/, " ").replace(/(:\d\d):\d\d[.\d]*/, "$1").replace(/Z|\+00:00/, " UTC");
    const when = row.day === null ? "Undated" : FULL_DATE.format(dateOf(row.day)) + time;
    byId("byline").title = byId("byline").textContent = [...new Set([when, id, source])].filter(Boolean).join(" · ");
  }
  byId("reader").hidden = false;
  if (open && narrow.matches && !history.state?.reading) {
    // The article covers the table, so the phone's own Back should uncover it.
    history.pushState({ reading: true }, "");
    cover(true);
  }
  view.choose(row.number);
  if (byKey) view.focus();
}

function cover(covered) {
  document.body.classList.toggle("reading", covered);
  byId("overview").inert = covered;
  if (covered) byId("reader").focus();
  else table.focus();
}

const leave = () => (history.state?.reading ? history.back() : table.focus());
history.replaceState(null, "");
onpopstate = () => cover(Boolean(history.state?.reading) && narrow.matches);
narrow.onchange = () => history.state?.reading && history.back();
byId("back").onclick = leave;
byId("reader").addEventListener("keydown", (event) => event.key === "Escape" && leave());

// Filters.

function offer(name, values, label = (value) => value) {
  const options = [...new Set(values)].map((value) => new Option(label(value), value));
  filters[name].append(...options.sort((a, b) => a.text.localeCompare(b.text)));
}

const regions = new Intl.DisplayNames("en", { type: "region" });
offer("type", rows.map((row) => row.type));
offer("commodity", rows.flatMap((row) => row.commodities), (id) => id.replaceAll("_", " "));
offer("country", rows.flatMap((row) => row.countries), (id) => (/^[A-Z]{2}$/.test(id) ? regions.of(id) : id));

function matching({ search, type, commodity, country, factuality, confidence }) {
  const terms = search.toLowerCase().split(/\s+/).filter(Boolean);
  const haystack = (row) => (row.haystack ??= `${row.words.join("")} ${articles[row.article].title}`.toLowerCase());
  return (row) =>
    (!type || row.type === type) &&
    (!commodity || row.commodities.includes(commodity)) &&
    (!country || row.countries.includes(country)) &&
    (!factuality || (factuality === "happened" ? row.factual : row.notes.includes(factuality))) &&
    (!confidence || (row.confidence ?? 1) >= Number(confidence)) &&
    terms.every((term) => haystack(row).includes(term));
}

function update() {
  const settings = Object.fromEntries(new FormData(filters));
  const { family = null, period = null } = timeline ?? {};
  const passed = rows.filter(matching(settings));
  timeline?.draw(passed, Boolean(settings.factuality));
  const shown = passed.filter((row) => (family ?? row.family) === row.family && (period ?? row.period) === row.period);
  const filtered = Object.values(settings).some(Boolean) || family !== null || period !== null;
  const count = (filtered ? `${grouped(shown.length)} of ` : "") + counted(rows.length, "event");
  byId("count").textContent = [count, family, period !== null && timeline.periodName(period)].filter(Boolean).join(" · ");
  byId("clear").hidden = !filtered;
  byId("nothing").hidden = shown.length > 0;
  byId("nothing").textContent = rows.length ? "No event passes these filters." : "No events were found.";
  table.show(shown);
  if (shown.length) table.choose(shown[0], false);
}

filters.oninput = update;
filters.onsubmit = (event) => event.preventDefault();
byId("clear").onclick = () => {
  filters.reset();
  timeline?.clear();
  update();
  table.focus();
};

const undated = rows.filter((row) => row.day === null).length;
byId("summary").textContent = [
  `${counted(rows.length, "event")} in ${counted(index.documents, "article")}`,
  timeline && FULL_DATE.formatRange(dateOf(days[0]), dateOf(days.at(-1))).replace(/\s/g, "\xa0"),
  undated && (timeline ? `${counted(undated, "undated event")} not on the timeline` : "no dates, so no timeline"),
  index.partlyRead && `${counted(index.partlyRead, "article")} with unread text in another language`,
].filter(Boolean).join(" · ");
byId("timeline").hidden = !timeline;
update();
