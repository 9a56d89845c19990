// Text and query are folded alike into words with one space between, so whole words and phrases
// are both found by `includes`.
const INITIALS = /\b[a-z](?:\.[a-z]\b)+/g;
// "+" and "%" are words, so OPEC finds OPEC+ but not the reverse. Chinese has no spaces to go by.
const WORD = /\p{sc=Han}|[+%]|(?:[^\P{L}\p{sc=Han}]|\d(?:\.(?=\d))?)+/gu;
// The same for English text, which is several times quicker.
const PLAIN_WORD = /[+%]|(?:[a-z]+|\d(?:\.(?=\d))?)+/g;
const NOT_PLAIN = /[^\0-\x7f‘’“”–—]/;

function folded(text) {
  const isPlain = !NOT_PLAIN.test(text);
  // U+02BC is an apostrophe that counts as a letter.
  const plain = isPlain ? text : text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("ʼ", "'");
  const words = plain
    .toLowerCase()
    .replace(INITIALS, (initials) => initials.replaceAll(".", ""))
    .replace(/(\d),(?=\d{3})/g, "$1")
    .match(isPlain ? PLAIN_WORD : WORD);
  return words ? ` ${words.join(" ")} ` : "";
}

// Each of these must be in a text. A phrase is in quotes, and a word that ends in * is a beginning.
function searchTerms(query) {
  const terms = query.replace(/[“”„«»]/g, '"').match(/"[^"]*"?|[^\s"]+/g) ?? [];
  return terms.map((term) => (/\*"?$/.test(term) ? folded(term).trimEnd() : folded(term))).filter(Boolean);
}

// Events share headlines and sentences, so each is folded once. No phrase runs from one text into the next.
const foldedTexts = new Map();
function haystackOf(texts) {
  return texts.filter(Boolean).map((text) => {
    if (!foldedTexts.has(text)) foldedTexts.set(text, folded(text));
    return foldedTexts.get(text);
  });
}
