// Joins the control to the pictures and tables, and keeps the threshold in the browser's store.

const panels = new WeakMap();

class Panel {
  painters = [];
  metrics = [];
  pointedAt = null;
  focused = null;
  finishOnLeaving = () => this.finish();

  constructor(root, store) {
    Object.assign(this, { root, store });
    this.watcher = (key) => key === this.keptAs && this.place();
    this.control = new Control(root, () => this.draw(), () => this.settle());
    root.addEventListener("focusout", () => this.finish());
    addEventListener("pagehide", this.finishOnLeaving);
    const table = root.querySelector(".metrics");
    const follow = (kind, inside) => (event) => {
      this[kind] = inside ? event.target.closest("[data-metric]")?.dataset.metric : null;
      this.light();
    };
    table.addEventListener("pointerover", follow("pointedAt", true));
    table.addEventListener("pointerleave", follow("pointedAt", false));
    table.addEventListener("focusout", follow("focused", false));
    table.addEventListener("focusin", (event) => {
      this.pointedAt = null;
      follow("focused", true)(event);
    });
    // A tap leaves no pointer behind, so the whole row holds its light by focus.
    table.onclick = (event) => event.target.closest("tr")?.querySelector("button")?.focus();
  }

  update({ panel: data, keptAs, start }) {
    const { root, control } = this;
    Object.assign(this, { keptAs, start });
    this.store.watchers.add(this.watcher);
    this.metrics = data.metrics;
    this.models = data.models.map((model) => readModel(model, data.rows));
    control.useAxis(axisTo(data.reach));
    this.painters = [
      ...preparePlots(root, this.models, data.rows, control.axis),
      ...prepareScores(root, this.models, data, (cheapest) => {
        control.move(cheapest);
        control.settle();
      }),
    ];
    root.dataset.models = this.models.length;
    for (const [name, colour] of Object.entries(data.colours)) {
      root.style.setProperty(`--${name}`, colour);
    }
    for (const element of root.querySelectorAll("[data-text]")) {
      write(element, data.text[element.dataset.text]);
      if (element.matches("th bdi")) element.title = element.textContent;
    }
    this.place();
    this.light();
  }

  place() {
    const kept = this.store.getJson(this.keptAs);
    const isUsable = typeof kept === "number" && kept >= 0 && kept <= 1;
    const step = Math.round((isUsable ? kept : this.start) * STEPS);
    if (step === this.settled) return;
    this.settled = step;
    // The student's hand outranks a link, and the result is stored when it settles.
    if (!this.control.busy) this.control.move(step);
  }

  light() {
    this.lit = this.metrics.find(({ name }) => name === (this.pointedAt ?? this.focused));
    lightCells(this.root, this.lit);
    this.draw();
  }

  draw() {
    for (const paint of this.painters) paint(this.control.step, this.lit);
  }

  settle() {
    const { step } = this.control;
    if (step === this.settled) return;
    this.settled = step;
    write(this.root.querySelector(".announcer"), announcement(this.models, this.metrics, step));
    this.store.choose(this.keptAs, step / STEPS);
  }

  // Whatever the hand does next must find a waiting key press stored.
  finish() {
    if (this.control.timer !== null) this.control.settle();
  }
}

export default async function ({ parentElement, data }) {
  const store = await storeReady();
  const root = parentElement.querySelector(".panel");
  if (!panels.has(root)) panels.set(root, new Panel(root, store));
  const panel = panels.get(root);
  panel.update(data);
  // Streamlit dims what it is rerunning, but the panel is still live.
  parentElement.host.closest(".stElementContainer")?.style.setProperty("opacity", 1);
  return () => {
    if (root.isConnected) return;
    panel.finish();
    removeEventListener("pagehide", panel.finishOnLeaving);
    store.watchers.delete(panel.watcher);
  };
}
