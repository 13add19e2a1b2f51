// Draws the instructor's screen from the pieces that live/phone_screen.py sends.

// The threshold panel keeps its place through the store. Here that lasts as long as the screen.
const thresholds = new Map()
const onThreshold = new Map()
window[Symbol.for("oddsmith")] = {
  watchers: new Set(),
  getJson: key => thresholds.get(key),
  choose: (key, value) => (thresholds.set(key, value), onThreshold.get(key)?.(value)),
}

const PLOTLY = new URL("_oddsmith/live/plotly.js", home)
const SPREAD_MS = 60_000

// A whole room would otherwise ask for this large script at the same moment.
function prefetchCharts() {
  const fetchIt = () => window.plotlyLoaded ?? fetch(PLOTLY, { priority: "low" }).then(reply => reply.blob()).catch(() => {})
  if (!navigator.connection?.saveData) setTimeout(fetchIt, SPREAD_MS * (0.1 + Math.random()))
}

async function drawChart(box) {
  const { data, layout } = JSON.parse(box.dataset.figure)
  // A browser never tries a failed import again, so this is a script.
  window.plotlyLoaded ??= new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src: PLOTLY, onload, onerror }))
  })
  try {
    await window.plotlyLoaded
  } catch {
    window.plotlyLoaded = null
    return write(box, "The chart did not load. Please look at the projector.")
  }
  const lines = { gridcolor: "#8884", linecolor: "#8884" }
  const clear = { paper_bgcolor: "#0000", plot_bgcolor: "#0000", xaxis: lines, yaxis: lines }
  const template = { layout: { ...clear, font: { color: getComputedStyle(box).color } } }
  if (box.isConnected) Plotly.newPlot(box, data, { ...layout, template }, { displayModeBar: false, responsive: true })
}

function htmlPiece(root) {
  return ({ html }) => {
    if (markups.get(root) === html) return
    fill(root, html)
    root.querySelectorAll("[data-figure]").forEach(drawChart)
  }
}

function panelPiece(root, move) {
  const parentElement = root.attachShadow({ mode: "open" })
  return async ({ panel, start, sets }, keptAs) => {
    const module = await import(new URL("_oddsmith/live/panel.js", home))
    if (!parentElement.firstChild) parentElement.innerHTML = module.MARKUP
    if (sets) onThreshold.set(keptAs, value => move(sets, value))
    module.default({ parentElement, data: { panel, keptAs, start } })
  }
}

const CONTROLS = {
  slider: `<label><span></span> <output></output><input type="range"></label>`,
  number: `<label><span></span><input class="od-box" type="number"></label>`,
  select: `<label><span></span><select class="od-box"></select></label>`,
  toggle: `<label><input type="checkbox"> <span></span></label>`,
  button: `<p><button class="od-button"><span></span></button></p>`,
}

function controlPiece(root, move, { control: { kind, name } }) {
  root.append(element(CONTROLS[kind]))
  root.className = "od-live-control"
  const input = root.querySelector("input, select, button")
  const echo = () => root.querySelector("output")?.replaceChildren(input.value)
  let options, shownFor
  input.oninput = echo
  input[kind === "button" ? "onclick" : "onchange"] = () => {
    if (kind === "select") move(name, options[input.selectedIndex])
    else if (kind === "toggle" || kind === "button") move(name, input.checked ?? true)
    else if (input.value !== "" && input.reportValidity()) move(name, input.valueAsNumber)
  }
  return ({ control }, id) => {
    write(root.querySelector("span"), control.label)
    if (kind === "slider") input.ariaLabel = control.label
    const step = control.step ?? (kind === "slider" && Number.isInteger(control.min) && control.max - control.min > 1 ? 1 : 0.01)
    const settings = { min: control.min ?? "", max: control.max ?? "", step: kind === "number" ? "any" : step }
    if (input.matches("input")) Object.assign(input, settings)
    const isSame = id === shownFor && JSON.stringify(options) === JSON.stringify(control.options)
    ;[options, shownFor] = [control.options, id]
    // The student's own hand is ahead of the server, until the instructor moves.
    if (isSame) return
    if (options) input.replaceChildren(...options.map(option => new Option(option, option)))
    input[kind === "toggle" ? "checked" : "value"] = control.value
    echo()
  }
}

// `onTry` takes the screen's id and the controls that the student has moved.
function phoneScreen(root, onTry) {
  let view = null
  let moved = {}
  const drawn = []
  const move = (name, value) => onTry(view.id, (moved = { ...moved, [name]: value }))
  return {
    valueOf(name) {
      const piece = view.pieces.find(({ control, sets }) => (control?.name ?? sets) === name)
      return moved[name] ?? piece?.control?.value ?? piece?.start
    },
    show(next) {
      if (next?.id !== view?.id) moved = {}
      view = next
      const pieces = view?.pieces ?? []
      for (const { holder } of drawn.splice(pieces.length)) holder.remove()
      pieces.forEach((piece, index) => {
        const make = piece.panel ? panelPiece : piece.control ? controlPiece : htmlPiece
        const name = [view.page, make.name, piece.control?.name].join()
        if (drawn[index]?.name !== name) {
          const holder = document.createElement("div")
          drawn[index] ? drawn[index].holder.replaceWith(holder) : root.append(holder)
          drawn[index] = { name, holder, update: make(holder, move, piece) }
        }
        drawn[index].update(piece, `${view.id}/${index}`)
      })
    },
  }
}
