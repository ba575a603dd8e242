// The explanation, what the reader has picked, and what every view needs. page.py joins these files into one module.

const byId = (id) => document.getElementById(id);
const { labels, explanation } = JSON.parse(byId("data").textContent);
const { sentences, blocks, lengths, sources } = explanation;

// Sentences are numbered among the ranked ones, as the nodes of the graph are.
const ranked = sentences.filter((sentence) => "rank" in sentence);
ranked.forEach((sentence, position) => (sentence.position = position));
const requested = lengths.findIndex((length) => length.budget === null);

const state = { length: null, picks: new Map(), reasons: new Map(), echoes: new Map(), selected: null };
const events = new EventTarget();
const on = (name, listener) => events.addEventListener(name, (event) => listener(event.detail));
const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

function setLength(step) {
  state.length = lengths[step];
  state.picks = new Map(state.length.picks.map((pick, turn) => [pick.index, { ...pick, turn: turn + 1 }]));
  state.echoes = new Map(state.length.echoes);
  state.reasons = new Map();
  for (const [reason, indices] of Object.entries(state.length.reasons)) {
    for (const index of indices) state.reasons.set(index, reason);
  }
  emit("length", step);
}

// `scroll` brings the sentence into view, `focus` gives it the keyboard, and `open` raises the phone's sheet.
function select(index, { scroll = true, focus = true, open = true } = {}) {
  state.selected = sentences[index];
  emit("select", { scroll, focus, open });
}

const chosenIndices = () => [...state.picks.keys()].sort((a, b) => a - b);
const reasonOf = (sentence) =>
  state.reasons.get(sentence.index) ?? ("rank" in sentence ? "outranked" : "not_ranked");
const pickedText = (index) => state.picks.get(index).slice?.[1] ?? sentences[index].text;

const wholeNumbers = new Intl.NumberFormat("en");
const measures = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

function say(name, values = {}) {
  return labels[name].replace(/\{(\w+)\}/g, (_, key) =>
    typeof values[key] === "number" ? wholeNumbers.format(values[key]) : values[key],
  );
}

const amount = (unit, count) => (unit === "sentences" && count === 1 ? say("one_sentence") : say(unit, { count }));

// The shortest end of each path that tells it from the others, as in 2023/report.txt.
const sourceNames = sources.map(({ name }, number) => {
  const ending = (path, steps) => (path ?? "").split(/[\\/]/).slice(-steps).join("/");
  const isOwn = (steps) => sources.every((other, at) => at === number || ending(other.name, steps) !== ending(name, steps));
  const numbered = say("document", { number: number + 1 });
  if (!name) return numbered;
  for (let steps = 1; steps <= name.split(/[\\/]/).length; steps++) if (isOwn(steps)) return ending(name, steps);
  return `${ending(name, 1)} (${numbered})`;
});

function placeOf(sentence) {
  const source = sources.length > 1 && sourceNames[sentence.source_index];
  return [source, sentence.page !== null && say("page", { page: sentence.page })].filter(Boolean);
}

// Strings become text nodes, never markup: nothing else puts the document's words in the page.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter(Boolean));
  return node;
}

const element = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const shape = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(byId("chart").namespaceURI, tag), attributes, children);

function replaceAll(parent, children) {
  const fragment = new DocumentFragment();
  for (const child of children) fragment.append(child);
  parent.replaceChildren(fragment);
}

function linkTo(index, ...children) {
  const link = element("a", { href: `#s${index}`, class: "quote" }, ...children);
  link.addEventListener("click", (event) => {
    event.preventDefault();
    jumpTo(index);
  });
  return link;
}

// The style sheet draws the number, so that it is no part of a selection.
const numberBadge = ({ index, position }) =>
  element("span", { class: state.picks.has(index) ? "number in" : "number", "data-text": position + 1 });
const quoted = (text) => element("span", { class: "text", lang: explanation.language, dir: "auto" }, text);

// From 0 to 1 by the share of sentences that score lower, so that one outlier does not wash out the rest.
function shadeSentences() {
  const ascending = [...ranked].sort((a, b) => a.score - b.score);
  let lower = 0;
  ascending.forEach((sentence, at) => {
    if (sentence.score > ascending[lower].score) lower = at;
    sentence.shade = (lower / Math.max(ranked.length - 1, 1)) ** 2;
  });
}
