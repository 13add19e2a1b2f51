// The pictures: each model's predictions, cut by the threshold, and the ROC curves.
// A lane is drawn from −100 to 1100 across, and from −50 (top) to 50. Positive rows rise from its middle.

const MOST_BARS = 50;
const STRIP_BARS = 5;
const BAR_GAP = 1.5;
const TALLEST = 46;
const SHORTEST = 2;
const MOST_DOTS = 120;
const TALLEST_PILE = 8;
const DOT_PITCH = 10;
const CLASSES = [
  { name: "positive", left: "fn", right: "tp", direction: -1 },
  { name: "negative", left: "tn", right: "fp", direction: 1 },
];

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// One class's bars, and `under`: how many of its rows lie left of each step.
// A bar beyond the axis may cover `stretch` times the usual range, and is that much lower.
function classBars(model, { name, left }, rows, { reach, isZoomed }) {
  const under = [...model.series[left], rows[name] - (isZoomed ? 0 : sum(model.above[name]))];
  const width = Math.ceil(reach / MOST_BARS);
  const bars = [];
  const fill = (start, end, size) => {
    for (let from = start; from < end; from += size) {
      // The last bar also holds the predictions of exactly 1.
      const to = from + size + (from + size === STEPS);
      bars.push({ from, to, count: under[to] - under[from], stretch: size / width });
    }
  };
  const addTail = (tail, start, size) =>
    tail[name].forEach((count, index) => {
      const [from, to] = [start + index * size, start + (index + 1) * size].sort((a, b) => a - b);
      const stretch = (tail.stretch * Math.abs(size)) / width;
      bars.push({ from, to, count, stretch, impossible: true });
    });
  fill(0, reach, width);
  addTail(model.below, 0, -reach / MOST_BARS);
  if (isZoomed) fill(reach, STEPS, (STEPS - reach) / STRIP_BARS);
  else addTail(model.above, STEPS, width);
  return { under, bars: bars.filter((bar) => bar.count) };
}

function barShapes({ under, bars }, direction, peak, { place }) {
  const box = (from, to, count) => {
    const height = direction * Math.max(SHORTEST, (TALLEST * count) / peak);
    return count ? `M${from} ${direction}H${to}v${height.toFixed(1)}H${from}z` : "";
  };
  return (step) => {
    const cut = place(step);
    let left = "";
    let right = "";
    for (const { from, to, count: rows, stretch } of bars) {
      const count = rows / stretch;
      const [start, end] = [place(from) + BAR_GAP, place(to) - BAR_GAP];
      if (to <= step) left += box(start, end, count);
      else if (from >= step) right += box(start, end, count);
      else {
        // Each side of a cut bar shows only its own rows, so an empty cell has an empty region.
        const share = (a, b) => ((under[b] - under[a]) * (to - from)) / (b - a) / rows;
        left += box(Math.min(start, cut - 4), cut, count * Math.min(1, share(from, step)));
        right += box(cut, Math.max(end, cut + 4), count * Math.min(1, share(step, to)));
      }
    }
    return [left, right];
  };
}

function dotShapes({ under, bars }, direction, peak, { place }) {
  const pitch = Math.min(DOT_PITCH, (TALLEST - DOT_PITCH) / Math.max(peak - 1, 1));
  const dots = bars.flatMap(({ from, to, count, impossible }) =>
    Array.from({ length: count }, (_, level) => {
      const x = impossible
        ? (from + to) / 2
        : under.findIndex((rows) => rows > under[from] + level) - 0.5;
      // In a saved picture, Firefox joins up lines that have no length.
      return { x, path: `M${place(x)} ${direction * (0.7 * DOT_PITCH + level * pitch)}h.01` };
    }),
  );
  const path = (chosen) => chosen.map((dot) => dot.path).join("");
  return (step) => [path(dots.filter(({ x }) => x < step)), path(dots.filter(({ x }) => x > step))];
}

function prepareLane(lane, model, rows, axis) {
  const classes = CLASSES.map((kind) => ({ ...kind, ...classBars(model, kind, rows, axis) }));
  const bars = classes.flatMap((kind) => kind.bars);
  const pile = Math.max(...bars.map(({ count }) => count));
  // Dots piled so high that they merge would hide how many rows there are.
  const dotted = rows.negative + rows.positive <= MOST_DOTS && pile <= TALLEST_PILE;
  // On the common class's scale, a rare one would be flat.
  const tallest = (own) =>
    Math.max(...(axis.isZoomed ? own : bars).map(({ count, stretch }) => count / stretch));
  lane.classList.toggle("dotted", dotted);
  write(lane.querySelector(".name"), model.label);
  const impossible = lane.querySelector(".impossible");
  write(impossible, model.impossible ? `${model.impossible} impossible` : "");
  impossible.dataset.noun = model.impossible > 1 ? " predictions" : " prediction";
  for (const side of ["below", "above"]) {
    const { negative, positive, end } = model[side];
    write(lane.querySelector(`.${side} span`), sum([...negative, ...positive]) ? end : "");
  }
  lane.querySelector("svg").ariaLabel =
    `${model.label} model: the predicted probabilities of each class. ` +
    "Its confusion matrix counts the rows on each side of the cut.";
  const cheapest = lane.querySelector(".cheapest");
  const cheapestAt = axis.place(model.cheapest) / STEPS;
  cheapest.hidden = model.cheapest === null;
  cheapest.style.setProperty("--at", cheapestAt);
  cheapest.classList.toggle("late", cheapestAt > 0.8);

  return classes.map((kind) => {
    const peak = dotted ? pile : tallest(kind.bars);
    const shapes = (dotted ? dotShapes : barShapes)(kind, kind.direction, peak, axis);
    const paths = [kind.left, kind.right].map((cell) => lane.querySelector(`[data-region=${cell}]`));
    return (step) => shapes(step).forEach((shape, side) => paths[side].setAttribute("d", shape));
  });
}

function prepareRoc(root, models) {
  const shapes = (selector, tag) =>
    childrenFor(root.querySelector(selector), models, () =>
      document.createElementNS("http://www.w3.org/2000/svg", tag),
    );
  const curves = shapes(".curves", "polyline");
  const markers = shapes(".markers", "path");
  const areas = childrenFor(root.querySelector(".areas"), models, () =>
    Object.assign(document.createElement("span"), { className: "name" }),
  );
  root.querySelector(".roc svg").ariaLabel = models.some((model) => model.roc)
    ? models.map((model) => `${model.label} ROC curve, with an area of ${model.auc}.`).join(" ")
    : "There is no ROC curve, because every row is in the same class.";
  return models.map((model, index) => {
    curves[index].setAttribute("points", model.roc);
    write(areas[index], `AUC ${model.auc}`);
    const { sensitivity, specificity } = model.series;
    const mark = model.name === "linear" ? "m-52 0l52 52 52-52-52-52z" : "m-30 0a30 30 0 1 0 0-.1z";
    return (step) => {
      const at = `M${1000 - specificity[step]} ${sensitivity[step]}`;
      markers[index].setAttribute("d", model.roc ? at + mark : "");
    };
  });
}

// Fits the pictures to new data. Returns the functions that draw them at a step.
function preparePlots(root, models, rows, axis) {
  root.querySelector(".plot").classList.toggle("zoomed", axis.isZoomed);
  root.querySelectorAll(".axis span").forEach((tick, index, ticks) => {
    write(tick, (axis.reach * index) / (ticks.length - 1) / STEPS);
  });
  const lanes = childrenFor(root.querySelector(".lanes"), models, () => fromTemplate(root, "lane"));
  return [
    ...models.flatMap((model, index) => prepareLane(lanes[index], model, rows, axis)),
    ...prepareRoc(root, models),
  ];
}
