// The similarity curve, the blocks it cut, and the scores. Of a long text it shows the stretch being read.

const SMALLEST_BAR = 6;
const CURVE_SHARE = 0.62;
const view = { first: 0, count: 0, centre: 0 };

function extent(values) {
  const low = Math.min(...values);
  return [low, Math.max(...values) - low || 1];
}

function blockBands(shown, x, height) {
  const shapes = [];
  for (let number = shown[0].block; number <= shown.at(-1).block; number++) {
    const { first, last, kept } = blocks[number];
    const left = Math.max(x(sentences[first].position), 0);
    const width = x(sentences[last].position + 1) - left;
    const fate = kept === false ? "dropped" : kept ? "kept" : "";
    shapes.push(shape("rect", { class: `band ${fate}`, x: left + 1, width: Math.max(width - 2, 1), height, rx: 4 }));
    if (width > 8 + 7 * `${number + 1}`.length) shapes.push(shape("text", { x: left + 5, y: 12 }, `${number + 1}`));
  }
  return shapes;
}

function curve(shown, x, height) {
  const [low, range] = extent(shown.map((sentence) => sentence.gap_similarity));
  const y = (sentence) => height - 4 - ((sentence.gap_similarity - low) / range) * (height - 18);
  const gaps = shown.filter((sentence) => sentence.position > 0);
  const cuts = gaps.filter((sentence) => blocks[sentence.block].first === sentence.index);
  return [
    shape("polyline", { class: "curve", points: gaps.map((gap) => `${x(gap.position)},${y(gap)}`).join(" ") }),
    ...cuts.map((cut) => shape("circle", { class: "cut", cx: x(cut.position), cy: y(cut), r: 3 })),
  ];
}

function scoreBars(shown, x, height) {
  const [low, range] = extent(shown.map((sentence) => sentence.score));
  const slot = x(1) - x(0);
  const width = Math.min(slot - 2, 12);
  return shown.map((sentence) => {
    const tall = 3 + ((sentence.score - low) / range) * (height * (1 - CURVE_SHARE) - 5);
    const kind = state.picks.has(sentence.index) ? "bar in" : "bar";
    const left = x(sentence.position) + (slot - width) / 2;
    return shape("rect", { class: kind, x: left, y: height - tall, width, height: tall, rx: 1.5 });
  });
}

function drawMap() {
  const { width, height } = byId("chart").getBoundingClientRect();
  if (!width) return;
  view.count = Math.min(ranked.length, Math.max(Math.floor(width / SMALLEST_BAR), 1));
  view.first = Math.max(0, Math.min(view.centre - (view.count >> 1), ranked.length - view.count));
  const shown = ranked.slice(view.first, view.first + view.count);
  const x = (position) => ((position - view.first) * width) / view.count;
  const at = state.selected?.position;
  replaceAll(byId("chart"), [
    ...blockBands(shown, x, height),
    ...(at === undefined ? [] : [shape("rect", { class: "cursor", x: x(at), width: x(1) - x(0), height, rx: 2 })]),
    ...scoreBars(shown, x, height),
    ...curve(shown, x, height * CURVE_SHARE),
  ]);
  drawWhole();
}

function drawWhole() {
  const isPart = view.count < ranked.length;
  byId("whole").classList.toggle("shown", isPart);
  const stretch = { first: view.first + 1, last: view.first + view.count, count: ranked.length };
  byId("map-window").textContent = isPart ? say("map_window", stretch) : "";
  byId("whole").setAttribute("viewBox", `0 0 ${ranked.length} 1`);
  const ticks = [...state.picks.keys()].map((index) => `M${sentences[index].position + 0.5} 0v1`);
  const dropped = blocks.filter(({ kept }) => kept === false).map(({ first, last }) => {
    const [left, right] = [sentences[first].position, sentences[last].position + 1];
    return `M${left} 0H${right}v1H${left}z`;
  });
  replaceAll(byId("whole"), [
    shape("path", { class: "dropped-stretches", d: dropped.join("") }),
    shape("path", { class: "ticks", d: ticks.join("") }),
    shape("rect", { class: "window", x: view.first, width: view.count, height: 1 }),
  ]);
}

function followReading() {
  const middle = sentenceAt((byId("map").getBoundingClientRect().bottom + innerHeight) / 2);
  const nearest = ranked.find((sentence) => sentence.index >= middle.index) ?? ranked.at(-1);
  if (Math.abs(nearest.position - view.centre) > view.count / 4) {
    view.centre = nearest.position;
    drawMap();
  }
}

function selectUnderPointer({ clientX, currentTarget }, first, count) {
  const { left, width } = currentTarget.getBoundingClientRect();
  const offset = Math.floor(((clientX - left) / width) * count);
  select(ranked[first + Math.max(0, Math.min(offset, count - 1))].index);
}

function startMap() {
  const kept = blocks.filter((block) => block.kept).length;
  const isFiltered = blocks[0].kept !== null;
  byId("map-note").textContent = say(isFiltered ? "map_filtered" : "map_unfiltered", { kept, count: blocks.length });
  byId("legend-dropped").hidden = !isFiltered;
  on("length", drawMap);
  on("select", ({ scroll }) => {
    const at = state.selected.position;
    if (scroll && (at < view.first || at >= view.first + view.count)) view.centre = at;
    drawMap();
  });
  addEventListener("resize", drawMap);
  addEventListener("scroll", () => view.count < ranked.length && followReading(), { passive: true });
  byId("chart").addEventListener("click", (event) => selectUnderPointer(event, view.first, view.count));
  byId("whole").addEventListener("click", (event) => selectUnderPointer(event, 0, ranked.length));
}
