// The link to the server: an outbox that outlives the tab, and questions. One request is in
// flight at a time, and the server saves its outbox before it answers its questions.

const RESEND_MS = 1000;
const PATIENCE_MS = 4000;
const NO_ANSWER = "The server is not answering. Your work is kept in this browser, and is saved as soon as it does.";

class Link {
  constructor(seat, onChange, onRefusal) {
    Object.assign(this, { onChange, onRefusal, questions: new Map(), trouble: "" });
    this.prefix = `bilex:outbox:${seat}:`;
    this.client = randomId();
    this.sequence = 0;
    // One key an item, so that tabs never overwrite each other's. Any tab may send them all.
    this.outbox = Object.keys(localStorage)
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => JSON.parse(localStorage[key]))
      .sort((a, b) => a.time - b.time || a.sequence - b.sequence);
  }

  /** Queue an action, and return the token that names it. */
  post(action) {
    const sequence = ++this.sequence;
    const item = { ...action, sequence, time: Date.now(), token: `${this.client}:${sequence}` };
    const wellFormed = (_, value) => (typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value);
    const text = JSON.stringify(item, wellFormed);
    this.outbox.push(JSON.parse(text));
    localStorage.setItem(this.prefix + item.token, text);
    this.flushSoon();
    this.onChange();
    return item.token;
  }

  /** Replace any waiting question of this name. `parameters` runs when the request leaves. */
  ask(name, parameters, onAnswer) {
    this.questions.set(name, { parameters, onAnswer });
    this.flushSoon();
  }

  flushSoon() {
    this.soon ??= setTimeout(() => {
      this.soon = null;
      this.flush();
    });
  }

  flush() {
    if (this.flight || !this.send) return;
    const asked = this.questions;
    const questions = Object.fromEntries(
      [...asked].map(([name, { parameters }]) => [name, parameters()]).filter(([, given]) => given),
    );
    this.questions = new Map();
    if (!this.outbox.length && !Object.keys(questions).length) return;
    const request = { id: randomId(), outbox: [...this.outbox], questions };
    this.flight = { request, asked, since: Date.now() };
    this.transmit();
  }

  transmit() {
    const waited = Date.now() - this.flight.since;
    if (waited >= PATIENCE_MS && !this.trouble) {
      this.trouble = NO_ANSWER;
      this.onChange();
    }
    this.send("request", { ...this.flight.request, waited });
    this.timer = setTimeout(() => this.transmit(), RESEND_MS);
  }

  receive(reply, send) {
    this.send = send;
    if (reply && reply.id === this.flight?.request.id) {
      const { request, asked } = this.flight;
      clearTimeout(this.timer);
      this.flight = null;
      this.trouble = reply.failure ?? "";
      this.outbox = this.outbox.filter((item) => !(item.token in reply.saved));
      for (const [token, refusal] of Object.entries(reply.saved)) {
        localStorage.removeItem(this.prefix + token);
        if (refusal) this.onRefusal(`Not saved. ${refusal}`);
      }
      for (const [name, parameters] of Object.entries(request.questions)) {
        if (name in reply.answers) asked.get(name).onAnswer(reply.answers[name], parameters);
        else if (!this.questions.has(name)) this.questions.set(name, asked.get(name));
      }
      if (reply.failure) this.timer = setTimeout(() => this.flush(), RESEND_MS);
    }
    this.onChange();
    if (!reply?.failure) this.flushSoon();
  }

  close() {
    clearTimeout(this.timer);
    this.send = null;
  }
}
