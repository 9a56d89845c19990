const narrow = matchMedia("(max-width: 999px)");

// What a table's row leads to, beside the table or, on a narrow screen, over it. An event leads to
// its article. A figure or an incident leads to its sentences, and each of those to its article.
class Reader {
  constructor() {
    this.view = new ArticleView(byId("article"), (number) => this.follow(number));
    // On a phone, a link to a row opens it. A reload keeps what was open.
    this.opensAtOnce = !history.state && Boolean(address.get("event") || address.get("row"));
    byId("back").onclick = () => this.leave();
    narrow.onchange = () => this.isCovering() && history.back();
    addEventListener("keydown", (event) => event.key === "Escape" && this.escape(event));
  }

  isCovering() {
    return document.body.classList.contains("reading");
  }

  // Esc returns to this row of this table, however far the reader goes in the article.
  async show(row, table, { open = false, byKey = false } = {}) {
    Object.assign(this, { row, table });
    if (row?.sentences) this.list(row);
    await this.display(row?.sentences ? address.item("event", events) : row);
    if (row !== this.row) return;
    if (row && (open || this.opensAtOnce) && narrow.matches && !history.state?.reading) {
      // The reader covers the table, so the phone's own Back should uncover it.
      address.write();
      history.pushState({ reading: true }, "");
    }
    this.opensAtOnce = false;
    this.cover();
    // Only text that is on the screen can be scrolled to.
    if (this.event) this.view.choose(this.event.number);
    if (byKey) this.event ? this.view.focus() : byId("sentences").querySelector("button").focus();
  }

  list({ sentences }) {
    const item = (event) => {
      const heading = joined([dayName(event.day), !isHeadline(event) && articles[event.article].title]);
      const button = element("button", {}, small("headline", heading), quoted(event, true));
      button.onclick = async () => {
        this.listed = button;
        address.set({ event: event.position });
        await this.display(event);
        this.view.focus();
      };
      return button;
    };
    this.listed = null;
    byId("sentences").replaceChildren();
    for (const [heading, positions] of Object.entries(sentences).filter(([, positions]) => positions.length)) {
      byId("sentences").append(element("h3", {}, `${heading} · ${counted(positions.length, "mention")}`), ...positions.map((position) => item(events[position])));
    }
    byId("sentences").scrollTop = 0;
  }

  // An event in its article or, without one, the row's sentences.
  async display(event) {
    this.event = event;
    const html = event && (await stored("articles", event.article));
    if (event !== this.event) return; // The reader moved on while this one was unpacked.
    byId("article").hidden = !event;
    byId("sentences").hidden = Boolean(event) || !this.row;
    byId("back").classList.toggle("to-sentences", Boolean(event && this.row?.sentences));
    const [headline = "", byline = ""] = event ? aboutArticle(articles[event.article]) : (this.row?.about ?? []);
    byId("headline").title = byId("headline").textContent = headline;
    byId("byline").textContent = byline;
    if (!event) return;
    if (this.article !== event.article) this.view.show(html);
    this.article = event.article;
    this.view.choose(event.number);
  }

  follow(number) {
    this.event = events[this.event.position - this.event.number + number];
    address.set({ event: this.event.position });
    if (!this.row.sentences) this.table.highlight(this.event);
  }

  // Covers or uncovers the table, as the history says.
  cover() {
    const covered = Boolean(history.state?.reading && this.row) && narrow.matches;
    if (covered === this.isCovering()) return;
    document.body.classList.toggle("reading", covered);
    byId("overview").inert = covered;
    if (covered) byId("reader").focus();
    else this.returnToRow();
  }

  escape({ target }) {
    const legend = document.querySelector(".legend");
    if (legend.open) legend.open = false;
    else if (this.row && (byId("reader").contains(target) || target === document.body)) this.leave();
  }

  async leave() {
    if (this.event && this.row.sentences) {
      address.set({ event: "" });
      await this.display(undefined);
      (this.listed ?? byId("reader")).focus();
    } else if (this.isCovering()) history.back();
    else this.returnToRow();
  }

  returnToRow() {
    if (!this.row) return;
    this.table.choose(this.row, {});
    this.table.focus();
  }
}

function aboutArticle({ title, id, file, published, day }) {
  const time = published?.slice(10).replace(/^T/, " ").replace(/(:\d\d):\d\d[.\d]*/, "$1").replace(/Z|\+00:00/, " UTC");
  return [title, joined([...new Set([dayName(day) + (day === null ? "" : time), id, file])])];
}
