// The inspector starts before the source, which scrolls a sentence clear of the inspector's sheet.

if (ranked.length) {
  byId("page").hidden = false;
  shadeSentences();
  startSummary();
  startKeywords();
  startOutline();
  startInspector();
  startSource();
  startMap();
  setLength(requested);
  select(chosenIndices()[0], { scroll: false, focus: false, open: false });
  startTravel();
} else {
  byId("empty").hidden = false;
}
