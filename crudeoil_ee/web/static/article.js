// Lets a reader choose among the events of an article that article.py has marked.
class ArticleView {
  constructor(root, onChoose = () => {}) {
    this.root = root;
    const activate = (event) => {
      const trigger = event.target.closest("[data-events]");
      if (!trigger) return;
      event.preventDefault();
      // One word may trigger several events: each press moves to the next.
      const numbers = trigger.dataset.events.split(" ").map(Number);
      const number = numbers[(numbers.indexOf(this.chosen) + 1) % numbers.length];
      const inCard = !this.text.contains(trigger);
      this.choose(number);
      if (inCard) this.focus();
      onChoose(number);
    };
    root.addEventListener("click", activate);
    root.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") activate(event);
    });
  }

  show(html) {
    this.root.innerHTML = html;
    this.text = this.root.querySelector(".ee-text");
    this.cards = [...this.root.querySelectorAll(".ee-card")];
    this.chosen = null;
    for (const id of this.root.querySelectorAll(".ee-country-fact dd")) id.textContent = countryName(id.textContent);
    this.root.querySelector(".ee-cards").setAttribute("aria-live", "polite");
    for (const trigger of this.root.querySelectorAll("[data-events][data-way]")) {
      filled(trigger, { role: "button", tabindex: 0 }, []);
    }
  }

  choose(number) {
    for (const piece of this.text.querySelectorAll(".ee-lit, .ee-chosen")) {
      piece.classList.remove("ee-lit", "ee-chosen");
      delete piece.dataset.role;
    }
    this.cards[this.chosen]?.classList.remove("shown");
    this.chosen = number;
    const card = this.cards[number];
    card.classList.add("shown");
    for (const piece of this.pieces(card)) piece.classList.add("ee-chosen");
    for (const row of card.querySelectorAll("[data-mark]")) {
      const pieces = this.pieces(row);
      for (const piece of pieces) piece.classList.add("ee-lit");
      const last = pieces.at(-1)?.dataset;
      if (last) last.role = (last.role ? `${last.role} · ` : "") + row.firstChild.textContent;
    }
    this.reveal(this.pieces(card)[0]);
  }

  focus() {
    this.pieces(this.cards[this.chosen])[0]?.focus();
  }

  pieces(owner) {
    return [...this.text.getElementsByClassName(owner.dataset.mark)];
  }

  // scrollIntoView would move the page behind the article too.
  reveal(piece) {
    const { scrollTop, clientHeight } = this.text;
    const top = (piece?.offsetTop ?? 0) - scrollTop;
    if (top < 40 || top > clientHeight - 80) this.text.scrollTop += top - clientHeight / 3;
  }
}
