// The title, the summary with its slider, the keywords and the method.

function renderHeader() {
  const [first] = sentences;
  const name = sources[0].name && sources[0].name !== "-" ? sourceName(0) : "";
  const heading = first.role === "heading" ? first.text : "";
  const title = sources.length > 1 ? say("documents", { count: sources.length }) : heading || name || say("title");
  byId("title").textContent = document.title = title;
  const facts = [sources.length === 1 && heading && name, amount("sentences", ranked.length)];
  byId("about").textContent = facts.filter(Boolean).join(" · ");
  byId("query").hidden = !explanation.query;
  byId("query").textContent = say(explanation.query_matched ? "query" : "query_unmatched", { query: explanation.query });
  for (const { kind, name } of explanation.method) {
    byId("method").append(element("div", {}, element("dt", {}, labels[`kind ${kind}`] ?? kind), element("dd", {}, name)));
  }
}

function summaryRow(index) {
  const place = placeOf(sentences[index]).join(" · ");
  const text = element("span", {}, quoted(pickedText(index)), place && element("small", { class: "note" }, place));
  return element("li", { "data-index": index }, linkTo(index, numberBadge(sentences[index]), text));
}

function renderSummary(step) {
  const { budget, picks, words } = state.length;
  const size = `${amount("sentences", picks.length)} · ${amount("words", words)}`;
  byId("size").textContent = size;
  byId("length").value = step;
  byId("length").setAttribute("aria-valuetext", size);
  byId("limit").textContent = budget ? say("limit", { limit: amount(...Object.entries(budget)[0]) }) : say("requested");
  byId("reset").hidden = !budget;
  byId("inexact").hidden = !budget || explanation.exact_lengths;
  byId("summary").classList.toggle("long", picks.length > 50);
  replaceAll(byId("summary"), chosenIndices().map(summaryRow));
  markSummaryRow();
}

function markSummaryRow() {
  byId("summary").querySelector(".current")?.classList.remove("current");
  byId("summary").querySelector(`[data-index="${state.selected?.index}"]`)?.classList.add("current");
}

// Each press goes to the keyword's next sentence; a press after the last clears the marks.
let followed = null;
function followKeyword(keyword, button) {
  const at = followed?.keyword === keyword ? followed.at + 1 : 0;
  const mark = (isOn) => {
    followed?.button.setAttribute("aria-pressed", isOn);
    followed?.keyword.sentences.forEach((index) => sentenceNodes[index].classList.toggle("has-keyword", isOn));
  };
  mark(false);
  const count = keyword.sentences.length;
  followed = at < count ? { keyword, button, at } : null;
  mark(true);
  byId("keyword-hint").textContent = followed ? say("keyword_hint", { at: at + 1, count, word: keyword.word }) : "";
  if (followed) select(keyword.sentences[at], { focus: false });
}

function keywordButton(keyword) {
  const count = element("small", {}, `${keyword.sentences.length}`);
  const button = element("button", { type: "button", "aria-pressed": false }, quoted(keyword.word), count);
  button.addEventListener("click", () => followKeyword(keyword, button));
  return button;
}

function startSummary() {
  renderHeader();
  replaceAll(byId("keywords"), explanation.keywords.map(keywordButton));
  byId("keywords").parentNode.hidden = !explanation.keywords.length;
  byId("slider").hidden = lengths.length < 2;
  byId("length").max = lengths.length - 1;
  byId("length").addEventListener("input", ({ target }) => setLength(target.valueAsNumber));
  byId("reset").addEventListener("click", () => {
    setLength(requested);
    byId("length").focus();
  });
  byId("back").addEventListener("click", () => {
    closeSheet();
    scrollTo(0, 0);
    byId("summary").querySelector("a").focus({ preventScroll: true });
  });
  on("length", renderSummary);
  on("select", markSummaryRow);
}
