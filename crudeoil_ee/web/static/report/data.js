// The data that page.py put into this file.
async function unpack(id) {
  const binary = atob(byId(id).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

// Each object gets its `position` in the input.
function fromColumns(columns) {
  const names = Object.keys(columns);
  const blank = Object.fromEntries([...names, "position"].map((name) => [name, null]));
  return (columns[names[0]] ?? []).map((_, position) => {
    const item = { ...blank };
    for (const name of names) item[name] = columns[name][position];
    item.position = position;
    return item;
  });
}

const index = await unpack("index");
const articles = fromColumns(index.articles);
const events = fromColumns(index.rows);
index.rows = index.articles = null;

for (const article of articles) {
  article.day = dayOf(article.published);
  article.order = article.day === null ? -Number.MAX_VALUE : Date.parse(article.published) || article.day * DAY;
}
for (const event of events) event.day = articles[event.article].day;
const articleDays = articles.map((article) => article.day).filter((day) => day !== null).sort((a, b) => a - b);

// What a kind of block holds for an article. Only the latest block of each kind is kept.
const latestBlocks = {};
async function stored(kind, article) {
  const id = `${kind}-${Math.floor(article / index.blockSize)}`;
  if (latestBlocks[kind]?.id !== id) latestBlocks[kind] = { id, items: unpack(id) };
  return (await latestBlocks[kind].items)[article % index.blockSize];
}
