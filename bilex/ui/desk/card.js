// The card: the headword, its candidates, and what Enter will do.

const QUEUE_HINTS = {
  sample: "In the sample, the first candidate is rejected unless you accept it.",
  useful: "Doubtful words that many others resemble: their verdicts teach the run most.",
  second: "The other reviewer’s verdicts are hidden. What they judged is rejected unless you accept it.",
};

function headwordView(screen, card) {
  const facts = [card.wordClass, card.count ? `${counted(card.count, "time")} in the corpora` : "not in the corpora"];
  return [
    h("h2.headword", screen.inLanguage(card.run.languages[0]), card.word),
    h(
      ".facts",
      h("span.glosses", card.glosses.map((gloss, place) => [place > 0 && ", ", screen.word(gloss, screen.project.pivot)])),
      h("small", facts.filter(Boolean).join(" · ")),
    ),
    flagView(card.flag),
  ];
}

function candidateView(screen, card, candidate, place) {
  const mark = card.marks.get(candidate.word);
  const toggle = (verdict) => (event) => {
    event.stopPropagation();
    screen.deck.current.toggle(place, verdict);
    screen.render();
  };
  const toggleButton = (verdict, sign, name) =>
    button(sign, toggle(verdict), { style: verdict, "aria-pressed": String(mark === verdict), "aria-label": `${name} ${candidate.word}`, title: name });
  const pivots = card.evidence.get(candidate.word)?.paths ?? [];
  const standing = { accepted: "accepted by", bulk: "accepted in bulk by", disputed: "disputed by" }[candidate.status];
  return h(
    `li.candidate.${mark ?? "open"}`,
    { "aria-current": place === card.focus && "true", onclick: () => (screen.deck.current.look(place), screen.render()) },
    h("kbd", place < 9 ? place + 1 : "·"),
    h(
      ".wording",
      h("span.clipped", h("b.translation", { ...screen.inLanguage(card.run.languages[1]), title: candidate.word }, candidate.word), h("small.word-class", candidate.wordClass)),
      h("small.clipped", standing ? [standing, " ", h("bdi", candidate.by.join(", "))] : pivots.map(({ pivot }, n) => [n > 0 && ", ", screen.word(pivot, screen.project.pivot)])),
    ),
    confidenceView(card, candidate),
    toggleButton("accepted", "✓", "Accept"),
    toggleButton("rejected", "✕", "Reject"),
  );
}

function confidenceView(card, { score, typed }) {
  if (score === undefined) return h("small.confidence", typed ? "typed" : "");
  if (card.run.isProbability) return h("span.confidence", { title: "The chance that this pair is right" }, percent(score), bar(score, "strong"));
  const best = Math.max(...card.candidates.map((candidate) => candidate.score ?? 0));
  return h("span.confidence", { title: "This method’s score, which is no probability" }, score.toPrecision(2), bar(score / best));
}

function commandsView(screen, card) {
  const { accepting } = card;
  const words = screen.word(accepting.map(({ word }) => word).join(", "), card.run.languages[1]);
  return [
    screen.commandButton("confirm", h("span.clipped", accepting.length ? ["Accept ", words] : card.focused ? "Save" : "Skip"), "primary"),
    screen.commandButton("reject", card.ticked.length ? "Reject the rest" : "Reject all"),
    screen.commandButton("skip", "Skip"),
    screen.commandButton("flag", "Flag"),
    screen.commandButton("edit", "Edit entry"),
    screen.commandButton("lemma", "Wrong lemma"),
  ];
}
