const form = byId("paste");
const view = new ArticleView(byId("article"));
const WRONG_TOKEN = "That is not this server’s token.";
let running = null;

// Names the field that the reader must mend, if there is one.
class Refusal extends Error {
  constructor(message, field = null) {
    super(message);
    this.field = field;
  }
}

async function marked(signal) {
  const text = form.text.value;
  const token = form.token.value.trim();
  if (!text.trim()) throw new Refusal("Article is empty: paste some text.", form.text);
  // No server's token has other characters, and fetch would throw as if the server were down.
  if (/[^!-~]/.test(token)) throw new Refusal(WRONG_TOKEN, form.token);
  const response = await fetch("marked", {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify({ text: text.toWellFormed?.() ?? text, published: form.published.value || null }),
    signal,
  });
  if (response.ok) return response.text();
  if (response.status === 401) throw new Refusal(token ? WRONG_TOKEN : "This server needs its token.", form.token);
  throw refusal(response.status, (await response.json().catch(() => ({}))).detail);
}

// The server's own messages are for programs, and name keys and headers that this page does not show.
function refusal(status, detail) {
  const [fault] = Array.isArray(detail) ? detail : [];
  if (fault?.loc.at(-1) === "published") return new Refusal("Published is not a date that can be used: check its year.", form.published);
  if (fault) return new Refusal(`Article cannot be read: ${fault.msg}.`, form.text);
  if (status === 413) {
    const limit = /[\d,]+ bytes/.exec(detail);
    return new Refusal(`Article is too long for this server${limit ? `, which takes ${limit}` : ""}. Paste a part of it.`, form.text);
  }
  const messages = { 408: "The article took too long to send. Try again.", 503: "The server is busy. Try again in a moment." };
  return new Refusal(messages[status] ?? `The server failed on this article (error ${status}). Its log says why.`);
}

function clear(message) {
  byId("byline").textContent = "";
  byId("article").replaceChildren(element("p", { class: "empty" }, message));
}

function show(html) {
  view.show(html);
  const { length } = view.cards;
  byId("byline").textContent = length ? `${counted(length, "event")} · choose one to see its facts` : "No events found";
  if (length) view.choose(0);
  byId("reader").focus();
}

function complain({ message, field }) {
  byId("problem").textContent = message;
  byId("problem").hidden = false;
  if (field === form.token) byId("token").hidden = false;
  field?.focus();
}

function setRunning(controller) {
  running = controller;
  byId("find").disabled = Boolean(running);
  byId("find").textContent = running ? "Working…" : "Find events";
  byId("cancel").hidden = !running;
  byId("reader").setAttribute("aria-busy", Boolean(running));
}

// A result is dimmed once the form no longer holds what it was made from.
const question = () => `${form.published.value} ${form.text.value}`;
let asked = null;
const dimIfStale = () => byId("reader").classList.toggle("stale", !byId("article").querySelector(".empty") && asked !== question());

form.onsubmit = async (event) => {
  event.preventDefault();
  if (running) return;
  setRunning(new AbortController());
  asked = question();
  byId("problem").hidden = true;
  clear("Finding events…");
  dimIfStale();
  try {
    show(await marked(running.signal));
  } catch (error) {
    const cancelled = running.signal.aborted;
    clear(cancelled ? "Cancelled." : "No result.");
    if (cancelled) form.text.focus();
    else complain(error instanceof Refusal ? error : new Refusal("The server did not answer. Is it still running?"));
  } finally {
    setRunning(null);
    dimIfStale();
  }
};
form.oninput = dimIfStale;
byId("cancel").onclick = () => running?.abort();
onkeydown = (event) => {
  if (event.key === "Escape") running?.abort();
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
};
clear("The marked article will appear here.");
