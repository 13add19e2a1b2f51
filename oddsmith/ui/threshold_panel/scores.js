// The tables: a confusion matrix for each model, and the metrics made from its cells.

const CELL_NAMES = {
  tn: "true negative",
  fp: "false positive",
  fn: "false negative",
  tp: "true positive",
};

// The sum behind a metric, in pieces: lead, numerator, sign, denominator and result.
function working(model, metric, step) {
  if (!metric) return [];
  if (!model.defined(metric.name, step)) return [metric.reason];
  const count = (cell) => model.series[cell][step];
  const result = ` = ${model.shown(metric.name, step)}`;
  if (metric.prices) {
    const terms = metric.part.map((cell) => `${count(cell)} × ${metric.prices[cell]}`);
    return ["", terms.join(" + "), "", "", result];
  }
  const added = (cells) => {
    const counts = cells.map(count);
    if (cells.length > 2) return `all ${sum(counts)}`;
    return cells.length > 1 ? `(${counts.join(" + ")})` : counts[0];
  };
  return ["", added(metric.part), " ÷ ", added(metric.whole), result];
}

function prepareMatrix(matrix, model, metrics, jumpTo) {
  matrix.dataset.model = model.name;
  write(matrix.querySelector(".name"), model.label);
  const jump = matrix.querySelector(".jump");
  jump.hidden = model.cheapest === null;
  if (!jump.hidden) {
    write(jump, `Use cheapest: ${stepText(model.cheapest)}`);
    jump.ariaLabel = `${jump.textContent}, for the ${model.name} model`;
    jump.onclick = () => jumpTo(model.cheapest);
  }
  const cells = [...matrix.querySelectorAll("[data-cell]")];
  const pieces = [...matrix.querySelector(".working").children];
  return (step, lit) => {
    for (const cell of cells) write(cell, model.series[cell.dataset.cell][step]);
    const missing = metrics.filter(({ name }) => !model.defined(name, step));
    const texts = lit ? working(model, lit, step) : [missing.map(({ reason }) => reason).join(" ")];
    pieces.forEach((piece, index) => write(piece, texts[index] ?? ""));
  };
}

function prepareMetrics(root, models, { metrics, text }) {
  const table = root.querySelector(".metrics");
  const heading = () => Object.assign(document.createElement("th"), { scope: "col" });
  childrenFor(table.tHead.rows[0], models, heading, 1).forEach((cell, index) =>
    write(cell, models[index].label),
  );
  const values = (row) => childrenFor(row, models, () => document.createElement("td"), 1);

  // The baseline is the second row, directly under the accuracy that it is there to judge.
  const body = table.tBodies[0];
  if (!body.rows.length) body.append(fromTemplate(root, "metric"), fromTemplate(root, "baseline"));
  const listed = [metrics[0], { name: "baseline" }, ...metrics.slice(1)];
  const rows = childrenFor(body, listed, () => fromTemplate(root, "metric"));
  const [baseline] = rows.splice(1, 1);
  baseline.hidden = !text.baseline;
  for (const cell of values(baseline)) write(cell, text.baseline);

  return metrics.map((metric, index) => {
    const row = rows[index];
    row.dataset.metric = metric.name;
    write(row.querySelector("b"), metric.label);
    write(row.querySelector("small"), metric.words);
    const cells = values(row);
    if (metric.prices) {
      // Room for the largest total, so that the columns keep still during a drag.
      models.forEach((model, column) => {
        cells[column].style.minWidth = `${model.shown("cost", model.dearest).length + 1}ch`;
      });
    }
    return (step) =>
      models.forEach((model, column) => {
        const defined = model.defined(metric.name, step);
        write(cells[column], model.shown(metric.name, step));
        cells[column].classList.toggle("undefined", !defined);
        cells[column].title = defined ? "" : metric.reason;
      });
  });
}

// Fits the tables to new data. Returns the functions that fill them in at a step.
function prepareScores(root, models, data, jumpTo) {
  const matrices = childrenFor(root.querySelector(".matrices"), models, () =>
    fromTemplate(root, "matrix"),
  );
  return [
    ...models.map((model, index) => prepareMatrix(matrices[index], model, data.metrics, jumpTo)),
    ...prepareMetrics(root, models, data),
  ];
}

// Marks each cell, and its region of the plot, with its place in the metric.
function lightCells(root, metric) {
  for (const region of root.querySelectorAll("[data-region]")) {
    const cell = region.dataset.region;
    if (!metric) delete region.dataset.lit;
    else if (metric.part.includes(cell)) region.dataset.lit = "numerator";
    else region.dataset.lit = metric.whole.includes(cell) ? "denominator" : "unused";
  }
  for (const row of root.querySelectorAll("[data-metric]")) {
    row.classList.toggle("lit", row.dataset.metric === metric?.name);
  }
}

function announcement(models, metrics, step) {
  const sentences = models.map((model) => {
    const counts = Object.entries(CELL_NAMES).map(([cell, name]) => {
      const count = model.series[cell][step];
      return `${count} ${name}${count === 1 ? "" : "s"}`;
    });
    const rates = metrics.map(({ name, label }) => `${label} ${model.shown(name, step)}.`);
    return `${model.label}: ${counts.join(", ")}. ${rates.join(" ")}`;
  });
  return `Threshold ${stepText(step)}. ${sentences.join(" ")}`;
}
