// The form of filters. Each list is named after the field that it tests, which holds one value or several.
const STATUS_ORDER = ["actual", "expected", "forecast", "planned", "possible", "hypothetical", "denied", "negated"];
const LISTS = {
  name: {},
  commodity: {},
  country: { label: countryName },
  status: { label: capitalised, order: STATUS_ORDER },
  source: { order: ["EIA", "API", "IEA", "OPEC", "Baker Hughes", "Poll"] },
  family: { label: capitalised, order: index.families },
  direction: { label: capitalised, order: ["up", "down", "flat"] },
  measure: { label: capitalised },
  kind: {},
  facility: {},
  actor: { order: ["OPEC", "OPEC+", "IEA"] },
  impact: { label: capitalised },
  type: {},
  intensity: {},
};
const CONFIDENCES = ["0.5", "0.7", "0.8", "0.9", "0.95", "0.99"];
const COLLATOR = new Intl.Collator("en");

class Filters {
  constructor(onChange) {
    this.form = byId("filters");
    this.onChange = onChange;
    this.form.oninput = ({ target }) => this.set({ [target.name]: target.value });
    this.form.onsubmit = (event) => event.preventDefault();
    byId("unfold").onclick = ({ target }) => {
      const unfolded = this.form.classList.toggle("unfolded");
      this.offer(this.view);
      target.setAttribute("aria-expanded", unfolded);
      target.textContent = unfolded ? "Fewer filters" : "More filters";
    };
  }

  field(name) {
    return this.form.elements.namedItem(name);
  }

  // Shows those of a view's filters that have something to choose, or that the address has set.
  offer(view) {
    const { items, filterNames } = (this.view = view);
    this.names = filterNames;
    for (const field of this.form.querySelectorAll("[name]")) {
      const { name } = field;
      const applies = filterNames.includes(name);
      if (applies && field.options) {
        // Facilities and actors run to thousands, so the page does not wait for a folded list.
        const options = this.options(name, field.matches(".main *, .unfolded *") ? items : []);
        field.replaceChildren(new Option("All", ""));
        for (const option of options) field.append(option);
      }
      const isEmpty = field.options ? field.length < 2 : field.type === "date" && !articleDays.length;
      field.parentNode.hidden = !applies || (isEmpty && !address.get(name));
      field.value = address.get(name);
    }
    byId("unfold").classList.toggle("spare", filterNames.every((name) => this.field(name).matches(".main *, .search *")));
  }

  options(name, items) {
    const values = new Set(name === "confidence" ? CONFIDENCES.filter((least) => least > index.minConfidence) : []);
    for (const item of name in LISTS ? items : []) {
      if (Array.isArray(item[name])) item[name].forEach((value) => values.add(value));
      else values.add(item[name]);
    }
    values.add(address.get(name));
    const { label = (value) => value, order = [] } = LISTS[name] ?? { label: (least) => `≥ ${Number(least).toFixed(2)}` };
    const rank = ({ value }) => (order.includes(value) ? order.indexOf(value) : order.length);
    const options = [...values].filter(Boolean).map((value) => new Option(label(value), value));
    return options.sort((a, b) => rank(a) - rank(b) || COLLATOR.compare(a.textContent, b.textContent));
  }

  set(changes) {
    for (const [name, value] of Object.entries(changes)) {
      if (this.field(name).value !== value) this.field(name).value = value;
    }
    address.set({ ...changes, ...NO_ROW });
    this.onChange();
  }

  setRange(range) {
    this.set({ from: range ? isoOf(range[0]) : "", to: range ? isoOf(range[1]) : "" });
  }

  clear() {
    this.set(Object.fromEntries(this.names.map((name) => [name, ""])));
  }

  active() {
    return this.names.filter((name) => this.field(name).value.trim());
  }

  // The chosen dates, or null. An end that is left open is infinite.
  range() {
    const [first, last] = ["from", "to"].map((name) => dayOf(this.field(name).value));
    return first === null && last === null ? null : [first ?? -Infinity, last ?? Infinity];
  }

  // A test of an item against the filters, but for the dates and those that are `spared`.
  // `textsOf` gives what the search looks in.
  test(textsOf, spared = []) {
    const tests = this.active().filter((name) => !spared.includes(name)).flatMap((name) => {
      const { value } = this.field(name);
      if (name === "confidence") return (item) => (item.confidence ?? 1) >= Number(value);
      if (name in LISTS) return (item) => (Array.isArray(item[name]) ? item[name].includes(value) : item[name] === value);
      return [];
    });
    for (const term of searchTerms(this.field("search").value)) {
      tests.push((item) => (item.haystack ??= haystackOf(textsOf(item))).some((text) => text.includes(term)));
    }
    return (item) => tests.every((passes) => passes(item));
  }

  // Each filter that is set, in words.
  described() {
    return this.active().map((name) => {
      const field = this.field(name);
      const value = field.options ? field.selectedOptions[0].text : field.type === "date" ? dayName(dayOf(field.value)) : field.value;
      return { name, text: `${field.parentNode.firstChild.textContent.trim()}: ${value}` };
    });
  }
}

const isWithin = (range, day) => !range || (day !== null && range[0] <= day && day <= range[1]);
