const byId = (id) => document.getElementById(id);
const { labels, methods, needsToken, mostBytes } = JSON.parse(byId("data").textContent);
const PROBLEM_BY_STATUS = { 401: "wrong_token", 413: "too_large", 503: "busy" };

let language = navigator.languages.map((tag) => tag.split("-")[0]).find((code) => code in labels) ?? "en";
let file = null;
let message = [];

const otherLanguage = () => Object.keys(labels).find((code) => code !== language);

function translate() {
  const words = labels[language];
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-label]")) element.textContent = words[element.dataset.label];
  byId("text").placeholder = words.text;
  byId("text").setAttribute("aria-label", words.text);
  byId("result").title = words.explanation;
  Object.assign(byId("language"), { lang: otherLanguage(), textContent: labels[otherLanguage()].name });
  say(...message);
}

function say(label, detail = "") {
  message = [label, detail];
  byId("status").textContent = (labels[language][label] ?? "") + detail;
  byId("status").classList.toggle("problem", Boolean(label) && label !== "working");
}

function choose(chosen) {
  file = chosen;
  byId("file-name").textContent = file?.name ?? "";
  byId("chosen").hidden = !file;
  byId("text").hidden = Boolean(file);
  // Or choosing the same file again would not count as a change.
  byId("file").value = "";
  say();
}

function showAmount() {
  const { value, dataset } = byId("unit").selectedOptions[0];
  Object.assign(byId("amount"), { value: dataset.usual ?? "", max: value === "ratio" ? 100 : "", disabled: !value });
  byId("amount").parentElement.hidden = !value;
}

function request() {
  const options = { format: "html", method: byId("method").value };
  const unit = byId("unit").value;
  if (unit) options[unit] = byId("amount").valueAsNumber / (unit === "ratio" ? 100 : 1);
  if (byId("query").value.trim()) options.query = byId("query").value;
  const headers = needsToken ? { Authorization: `Bearer ${byId("token").value.trim()}` } : {};
  if (!file) {
    const body = JSON.stringify({ ...options, text: byId("text").value });
    return { method: "POST", headers: { ...headers, "Content-Type": "application/json" }, body };
  }
  const body = new FormData();
  for (const [name, value] of Object.entries({ ...options, file })) body.append(name, value);
  return { method: "POST", headers, body };
}

function show(html) {
  URL.revokeObjectURL(byId("save").href);
  byId("save").href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  byId("save").hidden = byId("result").hidden = false;
  byId("result").srcdoc = html;
  byId("save").scrollIntoView();
}

async function summarize() {
  if (!file && !byId("text").value.trim()) return say("nothing");
  if (file?.size > mostBytes) return say("too_large");
  if (/[^!-~]/.test(byId("token").value.trim())) return say("wrong_token");
  say("working");
  byId("submit").disabled = byId("save").hidden = byId("result").hidden = true;
  try {
    const response = await fetch("summarize", request());
    if (response.ok) {
      show(await response.text());
      say(null, JSON.parse(response.headers.get("Graphsum-Warnings") ?? "[]").join("; "));
    } else if (response.status in PROBLEM_BY_STATUS) say(PROBLEM_BY_STATUS[response.status]);
    else say("failed", (await response.json()).error);
  } catch {
    say("unreachable");
  } finally {
    byId("submit").disabled = false;
  }
}

function onDrag(event) {
  // Dragged text is left to the text box.
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dragging", event.type === "dragover");
  if (event.type !== "drop") return;
  if (event.dataTransfer.files.length === 1) choose(event.dataTransfer.files[0]);
  else say("one_file");
}

for (const type of ["dragover", "dragleave", "drop"]) document.addEventListener(type, onDrag);
byId("choose").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", (event) => choose(event.target.files[0] ?? null));
byId("remove").addEventListener("click", () => choose(null));
byId("unit").addEventListener("change", showAmount);
byId("language").addEventListener("click", () => {
  language = otherLanguage();
  translate();
});
byId("form").addEventListener("submit", (event) => {
  event.preventDefault();
  summarize();
});

byId("method").append(...methods.map((name) => new Option(name, name)));
byId("method").parentElement.hidden = methods.length < 2;
byId("token").parentElement.hidden = !needsToken;
translate();
byId("form").hidden = false;
