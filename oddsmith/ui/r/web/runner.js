// A row of buttons that run R, with Stop, a line of status, and the output beneath.

import { element, write } from "./dom.js"
import { activity, prepare, run } from "./host.js"
import { Output } from "./output.js"
import { Trouble } from "./status.js"

const WATCH_MS = 1000
// A check goes into the hand-in, so it has this long to finish even if the student moves on.
const CHECK_WATCH_MS = 15_000
const PLOT_WIDTHS = { least: 340, most: 640 }

export class Runner {
  element = element(`<div class="od-r"><div class="od-r-buttons">
    <button class="od-r-button" type="button" hidden>Stop</button><small role="status"></small></div></div>`)
  output = new Output()
  onNames = () => {}
  #stop = this.element.querySelector("button")
  #status = this.element.querySelector("small")
  #job = null
  #said = ""
  #session
  #prepared

  constructor() {
    this.element.append(this.output.element)
    this.#stop.onclick = () => this.#job?.abort("stopped")
    const listening = new AbortController()
    const follow = () => (this.element.isConnected ? this.say(this.#said) : listening.abort())
    activity.addEventListener("change", follow, { signal: listening.signal })
  }

  addButton(textContent, look, onclick) {
    const button = Object.assign(element(`<button class="od-r-button" type="button"></button>`), { textContent, onclick })
    button.dataset.look = look
    this.#stop.before(button)
    return button
  }

  say(sentence) {
    this.#said = sentence
    write(this.#status, this.#job || !sentence ? activity.text || sentence : sentence)
  }

  set session(session) {
    // Output that came from other data would pass for this data's.
    const data = one => JSON.stringify(one?.files.map(file => file.key))
    if (!this.#job && data(session) !== data(this.#session)) this.output.clear()
    this.#session = session
    if (this.#prepared) this.prepare()
  }

  // Loads R and the session in the background, and again whenever the session changes.
  prepare() {
    const key = JSON.stringify(this.#session)
    if (key === this.#prepared) return
    this.#prepared = key
    const sayWhy = error => this.#job || this.say(error instanceof Trouble ? error.message : "")
    prepare(this.#session).then(names => names && this.onNames(names), sayWhy)
  }

  // Gives what host.js's `run` does, or null if the code did not get to its end.
  async run(parts, way, onShown = shown => this.output.show(shown)) {
    // Code that is under way is the newer press's to replace, unless it is the very same.
    const asked = JSON.stringify([parts, way])
    if (this.#job?.asked === asked) return null
    if (this.#job) this.#leave(this.#job)
    const job = (this.#job = Object.assign(new AbortController(), { asked }))
    const watch = setInterval(() => this.element.isConnected || job.abort("left"), way === "check" ? CHECK_WATCH_MS : WATCH_MS)
    const width = Math.max(PLOT_WIDTHS.least, Math.min(PLOT_WIDTHS.most, this.element.clientWidth))
    this.output.clear()
    this.#setBusy(true, "Running…")
    try {
      const ifCurrent = (...shown) => this.#job === job && onShown(...shown)
      const result = await run(this.#session, parts, { way, width, onShown: ifCurrent, signal: job.signal })
      if (this.#job !== job) return null
      this.onNames(result.names)
      this.#setBusy(false, result.error ? "R found an error." : "Done.")
      return result
    } catch (error) {
      if (this.#job !== job) return null
      this.#setBusy(false, error === "stopped" ? "Stopped." : "")
      if (error === "stopped") this.output.note("Stopped. No work is lost.")
      else if (error instanceof Trouble) this.output.note(error.message)
      else if (error !== "left") throw error
      const wasPrepared = this.#prepared
      this.#prepared = null
      if (wasPrepared && error === "stopped") this.prepare()
      return null
    } finally {
      clearInterval(watch)
    }
  }

  // Ending R costs seconds, so code that is nearly done is given a moment to finish.
  #leave(job) {
    setTimeout(() => job.abort("left"), WATCH_MS)
  }

  #setBusy(isBusy, sentence) {
    if (!isBusy) this.#job = null
    if (!isBusy && document.activeElement === this.#stop) this.element.querySelector("button").focus()
    this.#stop.hidden = !isBusy
    this.output.element.setAttribute("aria-busy", isBusy)
    this.say(sentence)
  }
}
