// The document's sections, and what of it was not read or not ranked.

const FEWEST_SECTIONS = 3;
const MOST_SECTIONS = 200;

// As many levels as make a list that one can still read.
function shownSections() {
  const upTo = (depth) => explanation.outline.filter(({ level }) => level <= depth);
  const depth = [3, 2].find((each) => upTo(each).length <= MOST_SECTIONS) ?? 1;
  return upTo(depth);
}

function unreadRows() {
  const counts = new Map();
  for (const { kind, index, role, rank } of sentences) {
    if (rank === undefined && role !== "heading") counts.set(kind, { first: index, ...counts.get(kind), count: (counts.get(kind)?.count ?? 0) + 1 });
  }
  return [
    ...explanation.warnings.map((warning) => element("li", { lang: "en" }, warning)),
    ...[...counts].map(([kind, { first, count }]) => element("li", {}, linkTo(first, say("unranked", { kind: kindName(kind), count })))),
  ];
}

const kindName = (kind) => labels[`is ${kind}`] ?? say("is aside");

function startOutline() {
  const sections = shownSections();
  byId("contents").hidden = sections.length < FEWEST_SECTIONS;
  replaceAll(
    byId("outline"),
    sections.map(({ title, level, first }) => element("li", { class: `level-${level}` }, linkTo(first, quoted(title)))),
  );
  const rows = unreadRows();
  byId("unread").hidden = !rows.length;
  replaceAll(byId("unread-list"), rows);
}
