// One sentence: why it was kept or left, what made its score, and its neighbours.

let gauges = [];

function gauge(name, valueOf) {
  const values = Float64Array.from(ranked, valueOf).sort();
  const low = Math.min(values[0], 0);
  const range = Math.max(values.at(-1), 0) - low || 1;
  return { name, valueOf, median: values[values.length >> 1], share: (value) => `${(100 * (value - low)) / range}%` };
}

function gaugeRow({ name, valueOf, median, share }, sentence) {
  const meter = element("span", { class: "meter" });
  meter.style.setProperty("--value", share(valueOf(sentence)));
  meter.style.setProperty("--median", share(median));
  return element("li", {}, element("span", {}, name), element("b", {}, measures.format(valueOf(sentence))), meter);
}

function reasonText(sentence) {
  const reason = reasonOf(sentence);
  const pick = state.picks.get(sentence.index);
  const name = reason === "filtered" && explanation.query_matched ? "reason_off_question" : `reason_${reason}`;
  const values = { turn: pick?.turn, picks: state.picks.size, terms: pick?.new_terms, rank: sentence.rank };
  const parts = [say(name in labels ? name : "reason_passed_over", values)];
  if (reason === "chosen" && pick.slice) parts.push(say("reason_trimmed"));
  if (reason === "outranked" && sentence.weakness) parts.push(say(`weak ${sentence.weakness}`));
  return parts.join(say("between_sentences"));
}

function echo({ index }) {
  const said = sentences[state.echoes.get(index)];
  return said ? element("div", { id: "echo" }, linkTo(said.index, numberBadge(said), quoted(said.text.slice(0, 400)))) : "";
}

// The next longer summary that has a sentence which this one lacks.
function laterEntry({ index }) {
  const now = lengths.indexOf(state.length);
  const step = lengths.findIndex((length, at) => at > now && length.picks.some((pick) => pick.index === index));
  if (step < 0 || state.picks.has(index)) return null;
  const show = element("button", { type: "button", class: "link" }, say("show"));
  show.addEventListener("click", () => {
    setLength(step);
    select(index);
  });
  // A longer limit can hold fewer sentences, so it is the limit that is named.
  const { budget } = lengths[step];
  const entry = budget ? say("enters", { size: amount(...Object.entries(budget)[0]) }) : say("enters_requested");
  return element("p", { id: "entry", class: "note" }, entry, " ", show);
}

function verdict(sentence) {
  const isChosen = state.picks.has(sentence.index);
  const isRanked = "rank" in sentence;
  const facts = isRanked
    ? [say("rank", { rank: sentence.rank, count: ranked.length }), say("block", { number: sentence.block + 1 })]
    : [];
  return [
    element(
      "div",
      { class: "row" },
      element("h3", {}, isRanked ? say("sentence", { number: `${sentence.position + 1}` }) : kindName(sentence.kind)),
      element("span", { class: isChosen ? "pill in" : "pill" }, say(isChosen ? "in" : "out")),
    ),
    element("p", { class: "note" }, [...facts, ...placeOf(sentence)].join(" · ")),
    element("p", { id: "reason", class: isChosen ? "in" : "" }, reasonText(sentence)),
    echo(sentence),
    laterEntry(sentence) ?? "",
  ];
}

function neighbourRow({ index, weight }) {
  const neighbour = sentences[index];
  const strength = element("b", {}, weight.toFixed(2));
  return element("li", {}, linkTo(index, numberBadge(neighbour), quoted(neighbour.text.slice(0, 400)), strength));
}

function details(sentence) {
  if (!("rank" in sentence)) return [];
  return [
    element("h2", {}, say("parts")),
    element("ul", { id: "parts" }, ...gauges.map((each) => gaugeRow(each, sentence))),
    element("p", { class: "note" }, say("parts_note")),
    element("h2", {}, say("neighbours")),
    element("ul", { id: "neighbours" }, ...sentence.neighbours.map(neighbourRow)),
    element("p", { class: "note" }, say(sentence.neighbours.length ? `by_${explanation.neighbours_by}` : "no_neighbours")),
  ];
}

function renderInspector() {
  if (!state.selected) return;
  replaceAll(byId("verdict"), verdict(state.selected));
  replaceAll(byId("details"), details(state.selected));
}

function closeSheet() {
  if (byId("inspector").contains(document.activeElement)) select(state.selected.index, { scroll: false, open: false });
  document.body.classList.remove("inspecting");
}

function startInspector() {
  gauges = [
    gauge(say("score"), (sentence) => sentence.score),
    ...Object.keys(ranked[0].parts).map((name) =>
      gauge(labels[`part ${name}`] ?? name, (sentence) => sentence.parts[name]),
    ),
  ];
  on("length", renderInspector);
  on("select", ({ open }) => {
    if (open) document.body.classList.add("inspecting");
    renderInspector();
    byId("inspector").scrollTop = 0;
  });
  byId("close").addEventListener("click", closeSheet);
  addEventListener("keydown", ({ key }) => key === "Escape" && closeSheet());
}
