// Above the card: the choice of queue, its filters, and how far the work has come.

function queueView(screen) {
  const { choice } = screen.deal;
  const change = ({ target: { value: queue } }) =>
    queue === "list" ? openFilters(screen, { ...choice, queue }) : screen.choose({ ...choice, queue });
  const options = Object.entries(screen.project.queues).map(([value, label]) => h("option", { value, selected: value === choice.queue }, label));
  const limits = ["least_count", "most_count", "least_score", "most_score"].filter((name) => choice[name] !== null).length;
  const narrowed = limits + (String(choice.classes) !== String(screen.project.usualClasses));
  const [from, to] = screen.deal.run.languages;
  return [
    h("select", { onchange: change, "aria-label": "Queue" }, options),
    screen.commandButton("filters", narrowed ? `Filters (${narrowed})` : "Filters"),
    h("small", `${screen.deal.run.method}, ${from} → ${to}`),
  ];
}

function progressView({ progress, left }) {
  const { entries, per_hour, coverage, precision } = progress;
  const figure = (value, label, title) => h("span", { title }, h("b", value), ` ${label}`);
  const [right, judged, low, high] = precision ?? [];
  return [
    figure(number(entries), entries === 1 ? "entry" : "entries"),
    figure(number(left), "to go", "Headwords in this queue"),
    per_hour && figure(number(Math.round(per_hour)), "an hour", "Your latest cards, without breaks"),
    figure(`${(100 * coverage).toFixed(1)}%`, "of text", "The share of the corpora’s running words that the dictionary covers"),
    precision && figure(percent(right / judged), `right (${Math.round(100 * low)}–${percent(high)})`, `First candidates in the random sample: ${right} of ${judged}, with the 95% interval`),
  ];
}

function attentionView({ flagged, disputed }) {
  return [
    flagged > 0 && h("small", { title: "They wait in the Flagged queue" }, `⚑ ${number(flagged)} flagged`),
    disputed > 0 && h("small", { title: "Settle them on the Dictionary page" }, `⚠ ${counted(disputed, "disagreement")}`),
  ];
}

/** The filters that a queue ignores. */
const UNFILTERED = { list: ["class", "count", "score"], flagged: ["class", "count", "score"], names: ["class"], sample: ["score"] };

function openFilters(screen, choice = screen.deal.choice) {
  const { run, runs } = screen.deal;
  const { languages, source, target, classes } = screen.project;
  const scale = { count: 1, score: run.isProbability ? 100 : 1 };
  const limit = (name, label, unit) => {
    const value = choice[name] === null ? "" : +(choice[name] * scale[unit]).toPrecision(10);
    return h("input", { name, value, type: "number", min: 0, step: "any", "aria-label": label, placeholder: "any" });
  };
  const filterRow = (name, label, ...fields) => h(".row", { hidden: UNFILTERED[choice.queue]?.includes(name) }, h("span.label", label), fields);
  const range = (unit, label) => filterRow(unit, label, "from", limit(`least_${unit}`, `${label} from`, unit), "to", limit(`most_${unit}`, `${label} to`, unit));
  const runOption = ([method, reverse]) => {
    const [from, to] = (reverse ? [target, source] : [source, target]).map((code) => languages[code].name);
    return h("option", { selected: method === run.method && reverse === run.reverse }, `${method}, ${from} to ${to}`);
  };
  const runChooser = h("select", { "aria-label": "Run" }, runs.map(runOption));
  const submit = (event) => {
    event.preventDefault();
    const given = new FormData(form);
    const [method, reverse] = runs[runChooser.selectedIndex];
    const limits = ["least", "most"].flatMap((end) =>
      Object.keys(scale).map((unit) => [`${end}_${unit}`, given.get(`${end}_${unit}`) ? given.get(`${end}_${unit}`) / scale[unit] : null]),
    );
    dialog.close();
    screen.choose({
      ...choice,
      ...Object.fromEntries(limits),
      ...((method !== run.method || reverse !== run.reverse) && { method, reverse }),
      classes: given.getAll("class").map(Number),
      shown: Number(given.get("shown")),
      words: given.get("words") ?? choice.words,
    });
  };
  const form = h(
    "form",
    { onsubmit: submit },
    choice.queue === "list" && h("label", "Your words, one a line or with commas between", h("textarea", { name: "words", rows: 8, value: choice.words, required: true, ...screen.inLanguage(run.languages[0]) })),
    filterRow("run", "Run", runChooser),
    filterRow("class", "Classes", h(".classes", classes.map(([value, label]) => h("label", h("input", { type: "checkbox", name: "class", value, checked: choice.classes.includes(value) }), label)))),
    range("count", "Frequency"),
    range("score", run.isProbability ? "Confidence, %" : "Score"),
    filterRow("shown", "Candidates", h("input", { name: "shown", type: "number", min: 1, max: 9, required: true, value: choice.shown, "aria-label": "Candidates on a card" })),
    h("button.primary", h("kbd", "Enter"), "Use this queue"),
  );
  const dialog = screen.openDialog("filters", screen.project.queues[choice.queue], form);
  dialog.addEventListener("close", () => fill(screen.parts.queue, queueView(screen)));
}
