// The parts of a table's line that every view shares.
const WORDS_AROUND = 9;

const cell = (name, ...children) => element("td", { class: name }, ...children);
const small = (name, text) => (text ? element("small", { class: name }, text) : "");
const subjectOf = (item) => joined([...item.commodity, ...item.country.map(countryName)]);

function chip({ family, notes, direction = "", type = "", name }) {
  const classes = ["trigger", family, ...notes].map((word) => `ee-${word}`).join(" ");
  return element("span", { class: classes, "data-way": direction, title: type }, name);
}

// An event's sentence with its trigger in bold: whole, or only the words around the trigger.
function quoted({ before, trigger, after }, whole) {
  const [left, right] = [before.split(/\s+/), after.split(/\s+/)];
  const kept = whole ? Infinity : WORDS_AROUND + 1;
  return element(
    "p",
    {},
    (left.length > kept ? "…" : "") + left.slice(-kept).join(" "),
    element("b", {}, trigger),
    right.slice(0, kept).join(" ") + (right.length > kept ? "…" : ""),
  );
}

const isHeadline = ({ article, before, trigger, after }) => before + trigger + after === articles[article].title;

function labelled(fields) {
  const given = Object.entries(fields).filter(([, text]) => text);
  const parts = given.map(([label, text]) => element("span", {}, `${label} `, element("strong", {}, text)));
  return parts.length ? element("small", { class: "facts" }, ...parts) : "";
}

// Where a sentence is from. Only paper needs the id and the file, since it has no article beside it.
function citation({ article }, printed) {
  const { title, id, file } = articles[article];
  return small("headline", printed ? joined([...new Set([title, id, file])]) : title);
}

function eventLine(event, printed) {
  const { changes, figure, figureKind } = event;
  const lead = { level: changes.length || event.direction ? "to " : "", settlement: "settled ", volume: "" }[figureKind];
  return element(
    "tr",
    { class: `is-${event.status}` },
    cell("day", dayName(event.day)),
    cell("name", chip(event), small("notes", event.notes.join(", ")), small("subject", subjectOf(event))),
    cell(
      "words",
      printed || !isHeadline(event) ? citation(event, printed) : "",
      quoted(event, printed),
      labelled({ Source: event.source, Facility: event.facility, Place: event.place, Actor: event.actor }),
    ),
    cell(
      "figures",
      ...changes.map((change) => element("span", { class: "change" }, change)),
      figure && element("span", { class: figureKind }, element("small", {}, lead), figure),
    ),
    cell("confidence", event.confidence?.toFixed(2) ?? ""),
  );
}
