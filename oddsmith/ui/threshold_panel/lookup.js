// Reads the numbers that topics/threshold.py packed. A step is a threshold times 1000.

const STEPS = 1000;

const stepText = (step) => (step / STEPS).toFixed(3);

// A lane's axis is 1000 wide and runs to the step `reach`. Later steps share the strip beyond it.
const STRIP = 100;

function axisTo(reach) {
  const squeeze = reach < STEPS ? STRIP / (STEPS - reach) : 1;
  return {
    reach,
    isZoomed: reach < STEPS,
    place: (step) => (step <= reach ? (step * STEPS) / reach : STEPS + (step - reach) * squeeze),
    step: (place) => (place <= STEPS ? (place * reach) / STEPS : reach + (place - STEPS) / squeeze),
  };
}

function unpack(packed) {
  let value = 0;
  return packed.split(",").map((change) => (value += Number(change)));
}

function readModel(model, rows) {
  const series = Object.fromEntries(
    Object.entries(model.series).map(([name, packed]) => [name, unpack(packed)]),
  );
  series.fp = series.tn.map((count) => rows.negative - count);
  series.tp = series.fn.map((count) => rows.positive - count);
  const units = model.cost && unpack(model.cost.units);
  const money = model.cost && new Intl.NumberFormat("en", {
    maximumFractionDigits: model.cost.decimals,
    minimumFractionDigits: model.cost.decimals,
  });
  const defined = (metric, step) => metric === "cost" || series[metric][step] >= 0;
  return {
    ...model,
    series,
    defined,
    dearest: units && units.indexOf(Math.max(...units)),
    cheapest: model.cost?.cheapest ?? null,
    shown(metric, step) {
      if (metric === "cost") return money.format(units[step] * model.cost.unit);
      return defined(metric, step) ? `${(series[metric][step] / 10).toFixed(1)}%` : "undefined";
    },
  };
}

// Every name reaches the page through here, so it stays text.
function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

function fromTemplate(root, name) {
  return root.querySelector(`template.${name}`).content.firstElementChild.cloneNode(true);
}

// One child of `parent` per item, after the first `skip`. Existing children are kept.
function childrenFor(parent, items, make, skip = 0) {
  while (parent.children.length > items.length + skip) parent.lastElementChild.remove();
  return items.map((item, index) => {
    const child = parent.children[index + skip] ?? parent.appendChild(make());
    child.dataset.for = item.name;
    return child;
  });
}
