const narrow = matchMedia("(max-width: 999px)");

// The article beside the table or, on a narrow screen, over it.
class Reader {
  constructor() {
    this.view = new ArticleView(byId("article"), (number) => this.follow(number));
    // On a phone, a link to an event opens its article. A reload keeps what was open.
    this.opensAtOnce = history.state ? false : address.get("event") !== "";
    byId("back").onclick = () => this.leave();
    narrow.onchange = () => this.isCovering() && history.back();
    addEventListener("keydown", (event) => event.key === "Escape" && this.escape(event));
  }

  isCovering() {
    return document.body.classList.contains("reading");
  }

  // `table` holds the event's row, to which Esc returns however far the reader goes in the article.
  async show(event, table, { open = false, byKey = false } = {}) {
    Object.assign(this, { origin: event, event, table });
    if (!event) byId("article").replaceChildren();
    if (!event) return this.describe(null);
    const html = await stored("articles", event.article);
    if (event !== this.event) return; // The reader moved on while this one was unpacked.
    if (this.article !== articles[event.article]) this.view.show(html);
    this.describe(articles[event.article]);
    if ((open || this.opensAtOnce) && narrow.matches && !history.state?.reading) {
      // The article covers the table, so the phone's own Back should uncover it.
      address.write();
      history.pushState({ reading: true }, "");
    }
    this.opensAtOnce = false;
    this.cover();
    this.view.choose(event.number);
    if (byKey) this.view.focus();
  }

  describe(article) {
    this.article = article;
    const { title = "", id, file, published, day = null } = article ?? {};
    const time = published?.slice(10).replace(/^T/, " ").replace(/(:\d\d):\d\d[.\d]*/, "$1").replace(/Z|\+00:00/, " UTC");
    byId("headline").title = byId("headline").textContent = title;
    byId("byline").textContent = article ? joined([...new Set([dayName(day) + (day === null ? "" : time), id, file])]) : "";
  }

  follow(number) {
    this.event = events[this.event.place - this.event.number + number];
    address.set({ event: this.event.place });
    this.table.highlight(this.event);
  }

  // Covers or uncovers the table, as the history says.
  cover() {
    const covered = Boolean(history.state?.reading && this.event) && narrow.matches;
    if (covered === this.isCovering()) return;
    document.body.classList.toggle("reading", covered);
    byId("overview").inert = covered;
    if (covered) byId("reader").focus();
    else this.returnToRow();
  }

  escape({ target }) {
    const legend = document.querySelector(".legend");
    if (legend.open) legend.open = false;
    else if (this.event && (byId("reader").contains(target) || target === document.body)) this.leave();
  }

  leave() {
    if (this.isCovering()) history.back();
    else this.returnToRow();
  }

  returnToRow() {
    this.table.choose(this.origin, {});
    this.table.focus();
  }
}
