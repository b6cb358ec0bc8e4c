// The cards in hand and the reviewer's place among them. The browser owns both, so a key press
// never waits for the server, and the server never moves the card on show.

const KEPT_BEHIND = 50;

const isAccepted = (candidate) => candidate.status === "accepted" || candidate.status === "bulk";

class Card {
  constructor(fields) {
    Object.assign(this, { marks: new Map(), saved: new Map(), kept: [], focus: 0, example: 0 }, fields);
    this.marks = new Map(this.marks);
    this.saved = new Map(this.saved);
    this.evidence = new Map();
  }

  static dealt(fields, run, choice) {
    const card = new Card({ ...fields, run, queue: choice.queue, serial: randomId() });
    card.shown = Math.max(choice.shown, card.candidates.filter((c) => c.judged).length);
    for (const { word, own } of card.candidates) if (own && own !== "bulk") card.saved.set(word, own);
    card.reset();
    return card;
  }

  toJSON() {
    return { ...this, marks: [...this.marks], saved: [...this.saved], evidence: undefined };
  }

  get side() {
    return this.run.reverse ? "target" : "source";
  }

  get visible() {
    return this.candidates.filter((candidate, place) => place < this.shown || candidate.typed);
  }

  get focused() {
    return this.visible[this.focus];
  }

  get ticked() {
    return this.visible.filter(({ word }) => this.marks.get(word) === "accepted");
  }

  get hasUnsavedMarks() {
    return this.candidates.some((candidate) => this.marks.get(candidate.word) !== this.savedMark(candidate));
  }

  /** What Enter accepts: the ticks or, on an untouched card, the candidate in focus. */
  get accepting() {
    return this.marks.size || this.saved.size ? this.ticked : [this.focused].filter(Boolean);
  }

  savedMark(candidate) {
    return this.saved.get(candidate.word) ?? (isAccepted(candidate) ? "accepted" : undefined);
  }

  /** A sample must judge its first candidate, and a second opinion all that the first judged. */
  mustJudge(candidate) {
    return this.queue === "sample" ? candidate === this.candidates[0] : this.queue === "second" && candidate.judged;
  }

  reset() {
    const marks = this.candidates.map((candidate) => [candidate.word, this.savedMark(candidate)]);
    this.marks = new Map(marks.filter(([, mark]) => mark));
  }

  toggle(place, verdict) {
    const candidate = this.visible[place];
    if (!candidate) return;
    if (this.marks.get(candidate.word) !== verdict) this.marks.set(candidate.word, verdict);
    else if (isAccepted(candidate)) this.marks.set(candidate.word, verdict === "accepted" ? "rejected" : "accepted");
    else this.marks.delete(candidate.word);
    this.look(place);
  }

  look(place) {
    const focus = Math.max(Math.min(place, this.visible.length - 1), 0);
    if (focus !== this.focus) Object.assign(this, { focus, example: 0 });
  }

  type(word) {
    const candidate = this.candidates.find((old) => sameWord(old.word, word)) ?? { word };
    if (!this.candidates.includes(candidate)) this.candidates.push(candidate);
    if (!this.visible.includes(candidate) || !candidate.rank) candidate.typed = true;
    this.marks.set(candidate.word, "accepted");
    this.look(this.visible.indexOf(candidate));
  }

  rejectUnmarked(which = () => true) {
    for (const { word } of this.visible.filter(which)) if (!this.marks.has(word)) this.marks.set(word, "rejected");
  }

  /** Pairs are stored in the project's order, whichever way the run went. */
  pair(word) {
    const [source, target] = this.run.reverse ? [word, this.word] : [this.word, word];
    const part_of_speech = (this.run.reverse ? this.candidates.find((c) => c.word === word)?.wordClass : this.wordClass) ?? "";
    return { source, target, part_of_speech: part_of_speech === "function word" ? "" : part_of_speech };
  }

  /** The verdicts that differ from those already saved. An unmarked candidate gets none. */
  verdicts() {
    return this.candidates.flatMap(({ word, rank, score }, place) => {
      const verdict = this.marks.get(word);
      if (verdict === this.saved.get(word)) return [];
      return { ...this.pair(word), verdict: verdict ?? "withdrawn", rank: rank && place + 1, score };
    });
  }
}

class Deck {
  constructor(seat) {
    this.storageKey = `bilex:deck:${seat}`;
    const { behind = [], undos = [], draft } = JSON.parse(sessionStorage.getItem(this.storageKey)) ?? {};
    Object.assign(this, { cards: behind.map((fields) => new Card(fields)), undos, draft });
    /** The first card not yet acted on. `at` is less than this after going back. */
    this.at = this.frontier = this.cards.length;
  }

  get current() {
    return this.cards[this.at];
  }

  get ahead() {
    return this.cards.slice(this.frontier);
  }

  /** Keep the last cards, the undo stack and unconfirmed ticks through a reload. */
  remember() {
    const surplus = Math.max(Math.min(this.at, this.frontier - KEPT_BEHIND), 0);
    this.cards.splice(0, surplus);
    this.at -= surplus;
    this.frontier -= surplus;
    this.undos = this.undos.filter(({ serial }) => this.cards.some((card) => card.serial === serial));
    const behind = this.cards.slice(0, this.frontier);
    const draft = this.cards[this.frontier] ?? this.draft;
    sessionStorage.setItem(this.storageKey, JSON.stringify({ behind, undos: this.undos, draft }));
  }

  /** Take in a deal that answered the hand `held`. The reviewer may have moved on since. */
  merge({ hand, cards, run, choice }, held) {
    const dealt = new Map(cards.map((fields) => [fields.word, Card.dealt(fields, run, choice)]));
    const [onShow, ...waiting] = this.ahead;
    const staying = waiting.filter(({ word }) => hand.includes(word) || !held.includes(word));
    const known = new Set([...held, ...this.ahead.map((card) => card.word)]);
    const ahead = [
      ...(onShow ? [onShow] : []),
      ...staying.map((card) => dealt.get(card.word) ?? card),
      ...[...dealt.values()].filter((card) => !known.has(card.word)),
    ];
    const draft = this.draft && new Card(this.draft);
    if (draft?.hasUnsavedMarks && draft.word === ahead[0]?.word && draft.queue === choice.queue) ahead[0] = draft;
    this.draft = undefined;
    this.cards.splice(this.frontier, Infinity, ...ahead);
  }

  dropHand() {
    this.cards.length = this.at = this.frontier;
  }

  /** Note that an action was posted on the current card, and move on. */
  advance(token, summary, marksAreSaved) {
    const card = this.current;
    const first = this.at === this.frontier;
    this.undos.push({ token, summary, first, serial: card.serial, saved: [...card.saved] });
    if (marksAreSaved) Object.assign(card, { saved: new Map(card.marks), kept: [] });
    this.frontier += first;
    this.at += 1;
  }

  /** Note an action that changes the card's candidates and leaves it on show. */
  stay(token, summary) {
    const { serial, saved, candidates } = this.current;
    this.undos.push({ token, summary, serial, saved: [...saved], candidates: [...candidates] });
  }

  /** Return to the card of the last action, as it was before, and return that action. */
  takeBack() {
    const last = this.undos.pop();
    if (!last) return;
    this.at = this.cards.findIndex((card) => card.serial === last.serial);
    if (last.first) this.frontier = this.at;
    // A skipped word may have been dealt again since.
    this.cards = this.cards.filter((card, place) => place <= this.at || place < this.frontier || card.word !== this.current.word);
    this.current.candidates = last.candidates ?? this.current.candidates;
    this.current.saved = new Map(last.saved);
    this.current.reset();
    this.current.look(0);
    return last;
  }
}
