// Times, inside the page, from the student's last input to the frame after the result is drawn.
window.stopwatch = {
  inputAt: 0,
  heardAt: 0,

  // Looks inside components too.
  all(selector, root = document) {
    const hosts = [...root.querySelectorAll('[data-testid="stBidiComponentIsolated"]')]
    const inner = hosts.flatMap(host => [...(host.shadowRoot?.querySelectorAll(selector) ?? [])])
    return [...root.querySelectorAll(selector), ...inner]
  },

  text(selector) {
    return this.all(selector).map(node => node.textContent).join("|")
  },

  // The plots that have something on them: Shiny's images, Plotly's lines or our own.
  plots() {
    const images = this.all(".shiny-plot-output img, .od-plot img").filter(image => image.complete)
    const drawn = this.all(".js-plotly-plot").filter(plot => plot.querySelector(".js-line"))
    return [...images, ...drawn].map(node => [node, node.src ?? node.innerHTML])
  },

  tablesWith(term) {
    const has = table => [...table.rows].some(row => row.cells[0].textContent.trim().startsWith(term))
    return [...document.querySelectorAll("table")].filter(has).length
  },

  until(isDone) {
    return new Promise((resolve, reject) => {
      const deadline = performance.now() + 20000
      const look = () => {
        if (isDone()) setTimeout(() => resolve(performance.now() - this.inputAt))
        else if (performance.now() > deadline) reject(new Error("nothing was drawn"))
        else requestAnimationFrame(look)
      }
      requestAnimationFrame(look)
    })
  },

  refit(term) {
    const before = new Map(this.plots())
    const fresh = () => this.plots().filter(([node, look]) => before.get(node) !== look)
    this.result = this.until(() => this.tablesWith(term) >= 2 && fresh().length >= 2)
  },

  isDrawn() {
    const hasTrace = chart => chart.querySelector(".main-svg :is(.trace, .scatterlayer > *)")
    const isWaiting = document.querySelector('[data-stale="true"], [data-testid="stSkeleton"]')
    return !isWaiting && this.all('[data-testid="stPlotlyChart"]').every(hasTrace)
  },

  change(selector) {
    const before = this.text(selector)
    const changed = () => this.text(selector) && this.text(selector) !== before
    this.result = this.until(() => changed() && this.isDrawn())
  },

  // For any action in a Streamlit app: until its rerun has ended and all of it is drawn.
  rerun(hasArrived = () => true) {
    const app = document.querySelector('[data-testid="stApp"]')
    const armedAt = performance.now()
    let hasAnswered = false
    // A quick rerun is drawn in one go, and the app is never marked as running.
    const watcher = new MutationObserver(() => (hasAnswered ||= this.heardAt > armedAt))
    watcher.observe(app, { attributes: true, childList: true, characterData: true, subtree: true })
    const isOver = () => hasAnswered && hasArrived() && app.dataset.testScriptState === "notRunning"
    this.result = this.until(() => isOver() && this.isDrawn()).finally(() => watcher.disconnect())
  },

  // For each pointer move, how long until the matrix has changed and the frame is drawn.
  drag(selector) {
    const record = (this.dragged = { delays: [], frames: [] })
    let shown = this.text(selector)
    const look = now => {
      record.frames.push(now)
      const movedAt = this.movedAt
      setTimeout(() => {
        const text = this.text(selector)
        if (text !== shown && movedAt) record.delays.push(performance.now() - movedAt)
        shown = text
      })
      if (this.dragged === record) requestAnimationFrame(look)
    }
    this.movedAt = 0
    requestAnimationFrame(look)
  },
}

for (const type of ["pointerdown", "pointerup", "keydown", "input"]) {
  addEventListener(type, () => (stopwatch.inputAt = performance.now()), true)
}
addEventListener("pointermove", () => (stopwatch.movedAt = performance.now()), true)

window.WebSocket = class extends WebSocket {
  constructor(...settings) {
    super(...settings)
    this.addEventListener("message", () => (stopwatch.heardAt = performance.now()))
  }
}
