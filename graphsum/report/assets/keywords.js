// Each press on a keyword goes to its next sentence; a press after the last clears the marks.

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
  const hint = followed ? say("keyword_hint", { at: at + 1, count, word: keyword.word }) : "";
  byId("keyword-hint").textContent = byId("following-hint").textContent = hint;
  byId("following").hidden = !followed;
  if (followed) jumpTo(keyword.sentences[at], { focus: false });
}

function keywordButton(keyword) {
  const count = element("small", {}, `${keyword.sentences.length}`);
  const button = element("button", { type: "button", "aria-pressed": false }, quoted(keyword.word), count);
  button.addEventListener("click", () => followKeyword(keyword, button));
  return button;
}

function startKeywords() {
  replaceAll(byId("keywords"), explanation.keywords.map(keywordButton));
  byId("keywords").parentNode.hidden = !explanation.keywords.length;
  byId("next").addEventListener("click", () => followKeyword(followed.keyword, followed.button));
}
