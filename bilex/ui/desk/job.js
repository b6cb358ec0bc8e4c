// The background job that applies the decisions: start it, watch it, and say what it changed.

class JobWatch {
  constructor(screen) {
    this.screen = screen;
    // Stored, so that a reviewer who was on another page meanwhile still hears the outcome.
    this.storageKey = `bilex:job:${screen.project.seat}`;
    this.show(null);
    this.ask("job");
  }

  apply() {
    if (!this.active) this.ask("apply");
  }

  ask(question) {
    this.screen.link.ask(question, () => ({}), (job) => {
      if (job?.active) localStorage.setItem(this.storageKey, job.id);
      else if (localStorage.getItem(this.storageKey)) this.announce(job);
      this.show(job);
    });
  }

  announce(job) {
    localStorage.removeItem(this.storageKey);
    this.screen.say(job?.message);
    this.screen.askForCards();
  }

  show(job) {
    const { screen } = this;
    this.active = job?.active;
    const running = this.active && h("small.clipped", { title: job.title }, bar(job.share, "strong"), " ", job.stage || job.title);
    update(screen.parts.job, running || screen.commandButton("apply", "Apply decisions"));
  }
}
