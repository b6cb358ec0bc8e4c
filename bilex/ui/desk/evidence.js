// The evidence for the candidate in focus: pivot paths, examples, and synonym vectors.

const decimal = (value) => (value < 10 ? value.toFixed(2).replace(/^0/, "") : number(Math.round(value)));

/** The server sends named tuples as arrays. Spans count code points, as Python does. */
function lineView(screen, [text, spans, language], selector = "p.sentence") {
  const characters = Array.from(text);
  const parts = [];
  let done = 0;
  for (const [start, end] of spans) {
    if (start < done) continue;
    parts.push(characters.slice(done, start).join(""), h("mark", characters.slice(start, end).join("")));
    done = end;
  }
  return h(selector, { ...screen.inLanguage(language), title: text }, parts, characters.slice(done).join(""));
}

/** The example on show, as an entry would hold it. */
function exampleOnShow(card) {
  const pair = card.evidence.get(card.focused?.word)?.examples[card.example];
  if (!pair) return;
  const quotations = card.run.reverse ? [pair[2], pair[1]] : [pair[1], pair[2]];
  const [source, target] = quotations.map((quotation) => quotation?.[0][0] ?? "");
  const corpora = new Set(quotations.filter(Boolean).map((quotation) => quotation[2]));
  return { source, target, corpus: [...corpora].join("; ") };
}

const keptPlace = (card) =>
  card.kept.findIndex(({ word, example }) => word === card.focused.word && JSON.stringify(example) === JSON.stringify(exampleOnShow(card)));

function evidenceView(screen, card) {
  if (!card.focused) return h("p.absent", "No run has a candidate for this word. Press T to type its translation, or C to see it in use.");
  const found = card.evidence.get(card.focused.word);
  if (!found) return h("p.absent.late", "Fetching the evidence…");
  return [examplesView(screen, card, found.examples), pathsView(screen, card, found.paths), synonymsView(screen, card, found)];
}

function examplesView(screen, card, pairs) {
  const quotationView = (quotation, place) => {
    const word = screen.word([card.word, card.focused.word][place], card.run.languages[place]);
    if (!quotation) return h("p.absent", "No sentence holds ", word, ".");
    const [line, translation, corpus] = quotation;
    return h("figure", lineView(screen, line), h("figcaption", translation && lineView(screen, translation, "span.gloss"), h("cite", { dir: "auto" }, corpus)));
  };
  const inTurn = [...pairs.slice(card.example), ...pairs.slice(0, card.example)];
  const kept = pairs.length > 0 && keptPlace(card) >= 0;
  return h(
    "section.examples",
    h(
      "header",
      h("h3", "Examples"),
      pairs.length > 1 && screen.commandButton("example", `${card.example + 1} of ${pairs.length}`, "quiet"),
      pairs.length > 0 && screen.commandButton("keep", kept ? "✓ Kept" : "Keep", "quiet"),
      screen.commandButton("concordance", "Concordance", "quiet"),
    ),
    pairs.length ? h(".pairs", inTurn.map(([, ...quotations]) => h(".pair", quotations.map(quotationView)))) : h("p.absent", "No sentence holds either word."),
  );
}

/** Lines fan out from a word to the pivot words, each as thick as its link is strong. */
function fanView(strengths) {
  const drawn = (tag, attributes) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  };
  const middle = strengths.length / 2;
  const lines = strengths.map((strength, row) =>
    drawn("path", { d: `M0 ${middle} C.5 ${middle} .4 ${row + 0.5} 1 ${row + 0.5}`, style: `--strength: ${strength}` }),
  );
  return fill(drawn("svg", { class: "fan", viewBox: `0 0 1 ${strengths.length}`, preserveAspectRatio: "none", "aria-hidden": true }), lines);
}

function pathsView(screen, card, paths) {
  const { pivot, languages } = screen.project;
  const heading = h("h3", `Through ${languages[pivot].name}`);
  if (!paths.length) return h("section.paths", heading, h("p.absent", `No ${languages[pivot].name} word links the two.`));
  // Probabilities keep one scale from card to card; chi-square weights have no upper bound.
  const scale = Math.max(1, ...paths.flatMap((path) => [path.from_headword, path.to_target]));
  const fan = (link) => fanView(paths.map((path) => Math.sqrt(path[link] / scale)));
  const end = (word, place) => h(".end.clipped", screen.word(word, card.run.languages[place]));
  const via = (path) => [h("small", decimal(path.from_headword)), screen.word(path.pivot, pivot), h("small", decimal(path.to_target))];
  return h(
    "section.paths",
    heading,
    h(".path", { style: `--rows: ${paths.length}` }, end(card.word, 0), fan("from_headword"), h(".vias", paths.map(via)), fan("to_target"), end(card.focused.word, 1)),
  );
}

function synonymsView(screen, card, { contributions, total, synonyms: [near, far] }) {
  if (!near.length && !far.length && !contributions.length) return h("section.synonyms", h("h3", "Synonym vectors"), h("p.absent", "This run has none for these words."));
  const [from, to] = card.run.languages;
  const idle = near.filter(([word]) => !contributions.some((part) => part.synonym === word));
  const rows = [...contributions.filter(({ amount }) => amount >= total / 200), ...idle.map(([synonym, similarity]) => ({ synonym, similarity, amount: 0 }))].slice(0, 5);
  const word = (text, language) => h("span.clipped", { title: text }, screen.word(text, language));
  const measure = (share, label, style, title) => h("span.measure", { title }, bar(share, style), h("small", label));
  const contribution = ({ similarity, weight, amount }) =>
    amount > 0
      ? measure(amount / total, percent(amount / total), "strong", `similarity ${similarity.toFixed(2)} × weight ${weight.toFixed(3)} = ${amount.toFixed(3)}`)
      : h("small", "–");
  // Beside a word's similarity of 1 to itself, the other bars would be too short to see.
  const likeness = (similarity, others) => measure(similarity / (others[0]?.[1] ?? 1), decimal(similarity));
  const target = screen.word(card.focused.word, to);
  return h(
    "section.synonyms",
    h(
      ".near",
      h("h3", "Words like ", screen.word(card.word, from)),
      h("h3", "Support for ", target.cloneNode(true)),
      rows.map((row) => [word(row.synonym, from), likeness(row.similarity, near), contribution(row)]),
    ),
    h(".far", h("h3", "Words like ", target), far.map(([synonym, similarity]) => [word(synonym, to), likeness(similarity, far)])),
  );
}

function reasonsView(screen, card) {
  const reasons = card.evidence.get(card.focused?.word)?.reasons ?? [];
  const largest = Math.max(...reasons.map(([, share]) => Math.abs(share)));
  return (
    reasons.length > 0 && [
      h("h3", "Why ", screen.word(card.focused.word, card.run.languages[1])),
      reasons.map(([reason, share]) =>
        h(".reason", h("span.clipped", { title: reason }, reason), bar(Math.abs(share) / largest, share < 0 ? "against" : "strong"), h("small", share < 0 ? "against" : "for")),
      ),
    ]
  );
}
