// The browser's half of browser.py: milliseconds from an input event to the frame that shows its result.

const PATIENCE_MS = 60_000;
let pressedAt = 0;
let hasRun = true;

for (const type of ["keydown", "pointerdown"]) {
  window.addEventListener(type, (event) => ((pressedAt = event.timeStamp), (hasRun = false)), true);
}
new MutationObserver(() => (hasRun = true)).observe(document, { subtree: true, attributeFilter: ["data-test-script-state"] });

const desk = () => [...document.querySelectorAll(".stBidiComponent *")].find((element) => element.shadowRoot)?.shadowRoot;
const find = (selector) => desk()?.querySelector(selector) ?? document.querySelector(selector);

/** A task queued during a frame runs once that frame has been painted. */
async function whenPainted(condition) {
  do {
    await new Promise(requestAnimationFrame);
    if (performance.now() > pressedAt + PATIENCE_MS) throw new Error(`never came to pass: ${condition}`);
  } while (!condition());
  await scheduler.postTask(() => {}, { priority: "user-blocking" });
  return performance.now() - pressedAt;
}

window.stopwatch = {
  /** The script has run, nothing is left of the last page, and every chart has its marks. */
  async page(title, selector) {
    const spent = await whenPainted(
      () =>
        hasRun &&
        document.title.startsWith(title) &&
        find(selector ?? "h1") &&
        (desk() || find("[data-test-script-state=notRunning]")) &&
        !find("[data-stale=true]:not(:has(.stBidiComponent)), [data-testid=stSkeleton], .stVegaLiteChart:not(:has(svg, canvas))"),
    );
    const failure = find("[data-testid=stAlertContentError]");
    if (failure) throw new Error(`${title}: ${failure.textContent}`);
    return spent;
  },

  /** "All saved" follows the server's commit, so it bounds the time to disk from above. */
  watchCard() {
    const headword = () => find(".card:not([hidden]) .headword")?.textContent;
    const before = headword();
    const moved = () => ![before, undefined].includes(headword());
    const awaited = [() => true, () => !find(".evidence .late"), () => find(".save-state[data-state=saved]")];
    this.card = new Promise((resolve) => {
      const start = () => resolve(Promise.all(awaited.map((condition) => whenPainted(() => moved() && condition()))));
      window.addEventListener("keydown", start, { capture: true, once: true });
    });
  },
};
