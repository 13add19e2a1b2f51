// The ways to move the threshold: pointer, keys and a typed value.

const KEYS_SETTLE_MS = 350;
const TYPING_SETTLE_MS = 700;
const TOUCH_SLOP_PX = 6;
const KEY_STEPS = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -100,
  PageUp: 100,
  Home: -STEPS,
  End: STEPS,
};

// The step for "0.3", ".3", "0,3" or "30%". Null for anything that is not from 0 to 1.
function typedStep(text) {
  const [, digits, percent] = text.trim().match(/^(\d+[.,]?\d*|[.,]\d+)\s*(%?)$/) ?? [];
  if (!digits) return null;
  const step = Number(`${digits.replace(",", ".")}e${percent ? 1 : 3}`);
  return step <= STEPS ? Math.round(step) : null;
}

class Control {
  step = 0;
  drag = null;
  timer = null;
  typing = false;
  axis = axisTo(STEPS);

  constructor(root, onMove, onSettle) {
    Object.assign(this, { onMove, onSettle });
    this.plot = root.querySelector(".plot");
    this.slider = root.querySelector(".slider");
    this.handle = root.querySelector(".handle");
    this.input = root.querySelector("input");
    this.complaint = root.querySelector(".complaint");
    this.followPointer();
    this.followTyping();
    this.slider.onkeydown = (event) => this.nudge(event);
  }

  get busy() {
    return this.drag !== null || this.timer !== null;
  }

  move(step, { typing = false } = {}) {
    this.step = Math.min(Math.max(step, 0), STEPS);
    this.typing = typing;
    const text = stepText(this.step);
    this.placeCut();
    this.slider.setAttribute("aria-valuenow", this.step / STEPS);
    this.slider.setAttribute("aria-valuetext", text);
    write(this.handle, text);
    if (!typing) this.input.value = text;
    this.complain("");
    this.onMove();
  }

  useAxis(axis) {
    this.axis = axis;
    this.placeCut();
  }

  placeCut() {
    this.plot.style.setProperty("--at", this.axis.place(this.step) / STEPS);
  }

  settle() {
    this.cancelTimer();
    this.onSettle();
  }

  cancelTimer() {
    clearTimeout(this.timer);
    this.timer = null;
  }

  later(action, delay) {
    this.cancelTimer();
    this.timer = setTimeout(action, delay);
  }

  complain(sentence) {
    write(this.complaint, sentence);
    this.input.ariaInvalid = sentence !== "";
  }

  nudge(event) {
    const change = KEY_STEPS[event.key];
    if (!change || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.move(this.step + change * (event.shiftKey && Math.abs(change) === 1 ? 10 : 1));
    this.later(() => this.settle(), KEYS_SETTLE_MS);
  }

  followPointer() {
    const { plot, slider } = this;
    const moveTo = ({ clientX }) => {
      const { left, width } = slider.getBoundingClientRect();
      this.move(Math.round(this.axis.step(((clientX - left) / width) * STEPS)));
    };
    const ours = (event) => event.pointerId === this.drag?.pointer;
    const finish = () => {
      this.drag = null;
      plot.classList.remove("dragging");
      this.settle();
    };
    plot.onpointerdown = (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      // A finger may have come down to scroll the page, so it must first move sideways.
      const waiting = event.pointerType === "touch";
      slider.focus({ preventScroll: true });
      this.cancelTimer();
      this.drag = { pointer: event.pointerId, x: event.clientX, from: this.step, waiting };
      plot.setPointerCapture(event.pointerId);
      plot.classList.add("dragging", "pointed");
      if (!waiting) moveTo(event);
    };
    // Without this, a press beside the slider would take the focus away again.
    plot.onmousedown = (event) => event.preventDefault();
    slider.onblur = slider.onkeyup = () => plot.classList.remove("pointed");
    plot.onpointermove = (event) => {
      if (!ours(event)) return;
      this.drag.waiting &&= Math.abs(event.clientX - this.drag.x) < TOUCH_SLOP_PX;
      if (!this.drag.waiting) moveTo(event);
    };
    plot.onpointerup = (event) => {
      if (!ours(event)) return;
      moveTo(event);
      finish();
    };
    plot.onpointercancel = (event) => {
      if (!ours(event)) return;
      this.move(this.drag.from);
      finish();
    };
  }

  followTyping() {
    const { input } = this;
    const accept = ({ finished }) => {
      this.cancelTimer();
      const step = typedStep(input.value);
      if (step !== null) this.move(step, { typing: !finished });
      else if (finished) {
        this.move(this.step);
        this.complain("Type a number from 0 to 1, such as 0.3 or 30%.");
      }
      this.settle();
    };
    input.onfocus = () => input.select();
    input.oninput = () => {
      this.typing = true;
      this.later(() => accept({ finished: false }), TYPING_SETTLE_MS);
    };
    input.onblur = () => this.typing && accept({ finished: true });
    input.onkeydown = (event) => {
      // Seen from outside, this is not a text box, so Streamlit's shortcuts would fire.
      event.stopPropagation();
      if (event.key === "Enter") {
        accept({ finished: true });
        input.select();
      } else if (event.key === "Escape") this.move(this.step);
      else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
        this.step = typedStep(input.value) ?? this.step;
        this.nudge(event);
      }
    };
  }
}
