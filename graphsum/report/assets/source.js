// The source, in its blocks, shaded by score.

// The browser lays out only the chunks near the screen, which keeps a book quick.
const CHUNK_SENTENCES = 60;
const sentenceNodes = [];
const chunks = [];

function blockHeader(number) {
  const { keywords, kept, score } = blocks[number];
  return element(
    "div",
    { class: "block-header" },
    element("b", {}, say("block", { number: number + 1 })),
    quoted(keywords.join(" · ")),
    kept !== null && element("span", { class: "fate" }, say(kept ? "kept" : "dropped")),
    score !== null && element("span", {}, say("block_score", { score: measures.format(score) })),
  );
}

function sentenceNode({ index, text, shade }) {
  const node = element("span", { id: `s${index}`, class: "sentence", role: "button", tabindex: -1 }, text);
  if (shade) node.style.setProperty("--shade", shade.toFixed(2));
  return (sentenceNodes[index] = node);
}

function renderSource() {
  let number = -1;
  let block, paragraph;
  for (const sentence of sentences) {
    const { index, role } = sentence;
    const previous = sentences[index - 1];
    const opensSource = sentence.source_index !== previous?.source_index;
    // Headings go with the block after them.
    const opensBlock = number < blocks.length - 1 && (number < 0 || index > blocks[number].last);
    const opensParagraph = opensBlock || sentence.paragraph !== previous.paragraph;
    const length = index - (chunks.at(-1)?.first ?? -Infinity);
    const opensChunk = length >= CHUNK_SENTENCES * (opensBlock ? 1 : opensParagraph ? 3 : 6);
    if (opensChunk) chunks.push({ first: index, node: element("div", { class: "chunk" }) });
    if (opensBlock) number++;
    if (opensBlock || opensChunk) {
      const fate = { true: "kept", false: "dropped", null: "" }[blocks[number].kept];
      block = element("div", { class: `block ${fate}` }, opensBlock && blockHeader(number));
      chunks.at(-1).node.append(block);
    }
    if (opensSource && sources.length > 1) {
      block.append(element("h2", { class: "source-name" }, quoted(sourceNames[sentence.source_index])));
    }
    if (opensParagraph || opensChunk) {
      paragraph = element(role === "heading" ? "h3" : "p", { class: role, lang: explanation.language, dir: "auto" });
      block.append(paragraph);
    } else if (sentence.start > previous.end) {
      paragraph.append(" ");
    }
    paragraph.append(sentenceNode(sentence));
  }
  replaceAll(byId("source"), chunks.map((chunk) => chunk.node));
  byId("source").classList.toggle("long", chunks.length > 4);
}

let marked = [];
function markChosen() {
  for (const index of marked) {
    sentenceNodes[index].classList.remove("chosen");
    sentenceNodes[index].replaceChildren(sentences[index].text);
  }
  marked = chosenIndices();
  for (const index of marked) {
    const [before, , after] = state.picks.get(index).slice ?? ["", "", ""];
    sentenceNodes[index].classList.add("chosen");
    sentenceNodes[index].dataset.number = sentences[index].position + 1;
    sentenceNodes[index].replaceChildren(before, element("mark", {}, pickedText(index)), after);
  }
}

let current = null;
function showSelected({ scroll, focus }) {
  current?.removeAttribute("aria-current");
  current?.setAttribute("tabindex", -1);
  current = sentenceNodes[state.selected.index];
  current.setAttribute("aria-current", "true");
  current.setAttribute("tabindex", 0);
  if (focus) current.focus({ preventScroll: true });
  if (!scroll) return;
  layOutAround(state.selected.index);
  keepInView((pinned = current), 4);
}

// A chunk far from the screen is a placeholder of another height, and its sentences overflow it unseen.
function layOutAround(index) {
  const own = chunks.findLastIndex(({ first }) => first <= index);
  chunks.forEach(({ node }, at) => node.classList.toggle("near", Math.abs(at - own) <= 1));
}

let pinned = null;
function keepInView(node, frames) {
  const sheet = byId("inspector").getBoundingClientRect();
  const top = getComputedStyle(byId("map")).position === "sticky" ? byId("map").offsetHeight : 0;
  const bottom = sheet.top > top ? sheet.top : innerHeight;
  const box = node.getBoundingClientRect();
  if (box.top < top || box.bottom > bottom) {
    scrollBy(0, box.top - top - Math.max(8, (bottom - top - box.height) / 3));
  }
  // The map and the sheet take their new heights after this.
  if (frames) requestAnimationFrame(() => node === pinned && keepInView(node, frames - 1));
}

// The first sentence that reaches below this height of the window.
function sentenceAt(y) {
  const below = (node) => node.getBoundingClientRect().bottom > y;
  const { first } = chunks.find((chunk) => below(chunk.node)) ?? chunks.at(-1);
  let index = first;
  while (index < sentences.length - 1 && !below(sentenceNodes[index])) index++;
  return sentences[index];
}

function moveByKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key.toLowerCase() === "s") return backToSummary();
  const at = state.selected.index;
  const target = {
    arrowright: () => at + 1,
    arrowleft: () => at - 1,
    n: () => chosenIndices().find((index) => index > at),
    p: () => chosenIndices().findLast((index) => index < at),
    enter: () => at,
    " ": () => at,
  }[event.key.toLowerCase()]?.();
  if (!sentences[target]) return;
  event.preventDefault();
  select(target);
}

function startSource() {
  renderSource();
  on("length", markChosen);
  on("select", showSelected);
  byId("source").addEventListener("keydown", moveByKey);
  byId("source").addEventListener("click", ({ target }) => {
    const node = target.closest(".sentence");
    if (node) select(Number(node.id.slice(1)));
  });
  byId("skip").addEventListener("click", () => select(state.selected.index));
}
