const form = byId("paste");
const button = form.querySelector("button");
const view = new ArticleView(byId("article"));

async function marked() {
  const { text, published, token } = Object.fromEntries(new FormData(form));
  const response = await fetch("marked", {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify({ text, published: published || null }),
  }).catch(() => {
    throw new Error("The server did not answer. Is it still running?");
  });
  if (response.ok) return response.text();
  if (response.status === 401) {
    byId("token").hidden = false;
    form.token.focus();
    throw new Error(token ? "That is not this server’s token." : "This server needs its token.");
  }
  const { detail } = await response.json().catch(() => ({ detail: `Error ${response.status}.` }));
  throw new Error(Array.isArray(detail) ? detail.map(({ loc, msg }) => `${loc.at(-1)}: ${msg}`).join("; ") : detail);
}

form.onsubmit = async (event) => {
  event.preventDefault();
  if (button.disabled) return;
  button.disabled = byId("problem").hidden = true;
  try {
    view.show(await marked());
    const unread = view.text.querySelector(".ee-skipped") ? " · hatched text is in another language, and was not read" : "";
    const found = view.cards.length ? `${counted(view.cards.length, "event")} · choose one to see its roles` : "No events found";
    byId("byline").textContent = found + unread;
    if (view.cards.length) view.choose(0);
    byId("reader").focus();
  } catch (error) {
    byId("problem").textContent = error.message;
    byId("problem").hidden = false;
  } finally {
    button.disabled = false;
  }
};
form.text.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
};
