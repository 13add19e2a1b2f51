// Previous, Next and the step menu. A move counts from the last one asked for, so none is lost.

const remotes = new WeakMap()
// The pixels of a chart that make one rem on a screen.
const CHART_REM = 14

function buildRemote(parent, store) {
  const root = Object.assign(document.createElement("nav"), { className: "od-remote", ariaLabel: "Screens" })
  root.innerHTML = `<button class="od-button" aria-label="Previous">←</button>
    <button class="od-button" data-look="primary" aria-label="Next">→</button>
    <select aria-label="Go to a step"></select><span role="status"></span>`
  const [previous, next, menu, count] = root.children
  parent.append(root)
  let data

  const indexOf = wanted => data.stops.findIndex(([step, screen]) => step === wanted?.[0] && screen === wanted[1])
  function here() {
    const wanted = indexOf(store.getJson(data.keptAs))
    return wanted < 0 ? data.at : wanted
  }

  function go(index) {
    if (data.stops[index]) store.choose(data.keptAs, data.stops[index])
  }

  function draw() {
    const index = here()
    const [step] = data.stops[index]
    const own = data.stops.filter(([id]) => id === step)
    const isLast = index + 1 === data.stops.length
    const text = `${own.indexOf(data.stops[index]) + 1} of ${own.length}${isLast ? ", the end" : ""}`
    if (count.textContent !== text) count.textContent = text
    menu.value = step
    previous.disabled = index === 0
    next.disabled = isLast
  }

  previous.onclick = () => go(here() - 1)
  next.onclick = () => go(here() + 1)
  menu.onchange = () => go(data.stops.findIndex(([step]) => step === menu.value))
  const watcher = key => key === data.keptAs && draw()
  let stopListening = null
  // A move that is still waiting must not overrule the next link opened in this tab.
  addEventListener("pagehide", () => store.getJson(data.keptAs) && store.choose(data.keptAs, null))

  return {
    update(latest) {
      if (latest.keptAs !== data?.keptAs) menu.replaceChildren(...latest.steps.map(([id, label]) => new Option(label, id)))
      data = latest
      store.watchers.add(watcher)
      stopListening ??= listenForTurns(by => go(here() + by))
      draw()
      const plan = new BroadcastChannel(data.channel)
      plan.postMessage(data.stops[data.at][0])
      plan.close()
    },
    leave() {
      if (root.isConnected) return
      store.watchers.delete(watcher)
      stopListening?.()
      stopListening = null
    },
  }
}

// Plotly sizes its text in pixels, so the style sheet enlarges a whole chart by this much.
function noteScale() {
  const page = document.documentElement
  page.style.setProperty("--od-scale", parseFloat(getComputedStyle(page).fontSize) / CHART_REM)
}

export default async function ({ parentElement, data }) {
  const store = await storeReady()
  if (!remotes.has(parentElement)) remotes.set(parentElement, buildRemote(parentElement, store))
  const remote = remotes.get(parentElement)
  remote.update(data)
  noteScale()
  addEventListener("resize", noteScale)
  return remote.leave
}
