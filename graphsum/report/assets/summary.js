// The title, the summary with its slider, and the method.

function renderHeader() {
  const [first] = sentences;
  const name = sources[0].name && sources[0].name !== "-" ? sourceNames[0] : "";
  const heading = first.role === "heading" ? first.text : "";
  const title = sources.length > 1 ? say("documents", { count: sources.length }) : heading || name || say("title");
  byId("title").textContent = document.title = title;
  const facts = [sources.length === 1 && heading && name, amount("sentences", ranked.length)];
  byId("about").textContent = facts.filter(Boolean).join(" · ");
  byId("query").hidden = !explanation.query;
  byId("query").textContent = say(explanation.query_matched ? "query" : "query_unmatched", { query: explanation.query });
  for (const { kind, name } of explanation.method) {
    byId("method").append(element("div", {}, element("dt", {}, labels[`kind ${kind}`] ?? kind), element("dd", {}, labels[`name ${name}`] ?? name)));
  }
}

// Only the number is a link, since a link's text cannot be selected. A click that selects nothing follows it too.
function summaryRow(index) {
  const place = placeOf(sentences[index]).join(" · ");
  const link = linkTo(index, numberBadge(sentences[index]));
  link.setAttribute("aria-label", say("sentence", { number: `${sentences[index].position + 1}` }));
  const text = element("p", {}, quoted(pickedText(index)), place && element("small", { class: "note", "data-text": place }));
  text.addEventListener("click", () => getSelection().isCollapsed && jumpTo(index));
  return element("li", { "data-index": index }, link, text);
}

function summaryRows() {
  const titles = new Map();
  for (const { title, level, before } of state.length.titles) {
    const row = element("li", { class: `title level-${Math.min(level, 3)}` }, element("h3", { lang: explanation.language, dir: "auto" }, title));
    titles.set(before, [...(titles.get(before) ?? []), row]);
  }
  return chosenIndices().flatMap((index) => [...(titles.get(index) ?? []), summaryRow(index)]);
}

// The newer clipboard interface is closed to a sandboxed frame, which is how notebooks and the service show this page.
function copySummary() {
  const field = element("textarea", { class: "offscreen", readonly: "", tabindex: -1 }, state.length.text);
  document.body.append(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, field.value.length);
  byId("copied").textContent = say(document.execCommand("copy") ? "copied" : "not_copied");
  field.remove();
  byId("copy").focus({ preventScroll: true });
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
  replaceAll(byId("summary"), summaryRows());
  byId("copied").textContent = "";
  markSummaryRow();
}

function markSummaryRow() {
  byId("summary").querySelector(".current")?.classList.remove("current");
  byId("summary").querySelector(`[data-index="${state.selected?.index}"]`)?.classList.add("current");
}

function startSummary() {
  renderHeader();
  byId("slider").hidden = lengths.length < 2;
  byId("length").max = lengths.length - 1;
  byId("length").addEventListener("input", ({ target }) => setLength(target.valueAsNumber));
  byId("reset").addEventListener("click", () => {
    setLength(requested);
    byId("length").focus();
  });
  byId("copy").addEventListener("click", copySummary);
  // On a return to the page, a browser may put back the slider's last place, and nothing else.
  addEventListener("pageshow", () => (byId("length").value = lengths.indexOf(state.length)));
  on("length", renderSummary);
  on("select", markSummaryRow);
}
