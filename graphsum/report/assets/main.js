// The inspector starts before the source, which scrolls a sentence clear of the inspector's sheet.

function followAddress() {
  const index = Number(location.hash.match(/^#s(\d+)$/)?.[1]);
  if (sentences[index]) select(index);
}

if (ranked.length) {
  byId("page").hidden = false;
  shadeSentences();
  startSummary();
  startInspector();
  startSource();
  startMap();
  setLength(requested);
  select(chosenIndices()[0], { scroll: false, focus: false, open: false });
  followAddress();
  addEventListener("hashchange", followAddress);
} else {
  byId("empty").hidden = false;
}
