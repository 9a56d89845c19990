// All that the reader has chosen lives after the # of the address, so a link or a reload shows the same.
const NO_ROW = { event: "", row: "" };
const address = {
  values: new URLSearchParams(location.hash.slice(1)),

  get(name) {
    return this.values.get(name) ?? "";
  },

  // The item whose position is under `name`, if there is one.
  item(name, items) {
    return /^\d+$/.test(this.get(name)) ? items[Number(this.get(name))] : undefined;
  },

  // An empty value removes its name.
  set(changes) {
    for (const [name, value] of Object.entries(changes)) {
      if ((value ?? "") === "") this.values.delete(name);
      else this.values.set(name, value);
    }
    this.write();
  },

  write() {
    clearTimeout(this.retry);
    const text = String(this.values);
    try {
      history.replaceState(history.state ?? {}, "", text ? `#${text}` : location.href.split("#")[0]);
    } catch {
      // Browsers limit how often the address may change, and a held key passes that limit.
    }
    if (this.isOutdated()) this.retry = setTimeout(() => this.write(), 1000);
  },

  isOutdated() {
    return String(new URLSearchParams(location.hash.slice(1))) !== String(this.values);
  },

  read() {
    clearTimeout(this.retry);
    this.values = new URLSearchParams(location.hash.slice(1));
  },
};
