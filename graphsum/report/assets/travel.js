// Between the summary and the source. A jump is one step of the browser's history, so Back returns to the summary.

function jumpTo(index, options) {
  history[history.state ? "replaceState" : "pushState"]({ index }, "");
  select(index, options);
}

function showSummary() {
  document.body.classList.remove("inspecting");
  const row = byId("summary").querySelector(".current") ?? byId("summary").querySelector("[data-index]");
  row.querySelector("a").focus({ preventScroll: true });
  pinned = null;
  if (getComputedStyle(byId("overview")).position !== "sticky") scrollTo(0, 0);
  row.scrollIntoView({ block: "nearest" });
}

function backToSummary() {
  showSummary();
  if (history.state) history.back();
}

function followAddress() {
  const index = Number(location.hash.match(/^#s(\d+)$/)?.[1]);
  if (sentences[index]) select(index);
}

function startTravel() {
  history.scrollRestoration = "manual";
  byId("back").addEventListener("click", backToSummary);
  addEventListener("popstate", ({ state: jump }) => (jump ? select(jump.index) : showSummary()));
  addEventListener("hashchange", followAddress);
  if (sentences[history.state?.index]) select(history.state.index);
  else followAddress();
}
