// One running webR, in a frame of its own. Ending it is the only way to interrupt it on plain http.

import { NOT_LOADED, Trouble, root } from "./status.js"

export class Crash extends Trouble {}
const CRASHED = "R stopped, perhaps for lack of memory. Your code is safe, and R starts again when you run it."
const AS_IT_COMES = { captureStreams: false, captureConditions: false, captureGraphics: false }
const ARRIVALS = "/tmp/arrivals"

export class Process {
  // What has been run to make each of R's saved states, in order.
  chain = []
  onShown = () => {}
  isOver = false
  #frame = Object.assign(document.createElement("iframe"), { hidden: true, title: "R" })
  #reject
  #ended = new Promise((_, reject) => (this.#reject = reject))
  #webR
  #session
  #index

  constructor(status) {
    this.#ended.catch(() => {})
    this.started = this.#unlessEnded(this.#start(status)).catch(error => {
      console.error(error)
      this.end()
      throw new Trouble(NOT_LOADED)
    })
  }

  async #start(status) {
    const program = fetch(new URL("session.R", import.meta.url)).then(reply => reply.text())
    await new Promise(resolve => {
      Object.assign(this.#frame, { onload: resolve, src: new URL("frame.html", import.meta.url) })
      // Outside whatever draws the page, so that R outlasts each step.
      document.body.append(this.#frame)
    })
    const starting = this.#frame.contentWindow.startWebR(status, shown => this.onShown(shown), () => this.end())
    const [webR, code] = await Promise.all([starting, program])
    this.#webR = webR
    this.#session = await webR.evalR(code)
  }

  #unlessEnded(promise) {
    return Promise.race([this.#ended, promise])
  }

  // Calls a function in oddsmith/r/browser, with numbers and texts. Gives a list of texts.
  async call(name, ...values) {
    const given = values.map((value, index) => [`value${index}`, value])
    const code = `base::as.character(session$${name}(${given.map(([key]) => key)}))`
    // webR takes only the objects of its own frame for plain ones.
    const env = this.#frame.contentWindow?.Object.fromEntries([["session", this.#session], ...given])
    try {
      return await this.#unlessEnded(this.#webR.evalRRaw(code, "string[]", { ...AS_IT_COMES, env }))
    } catch (error) {
      // Errors in a student's code never come this far, so R is not to be trusted now.
      if (!this.isOver) console.error(error)
      this.end()
      throw new Crash(CRASHED)
    }
  }

  async offerPackages({ index, packages }) {
    if (index !== this.#index) await this.call("offer_packages", index, new URL(packages, root).href)
    this.#index = index
  }

  // `files` are pairs of a name and its bytes.
  async begin(files) {
    // webR's own writeFile takes a file apart byte by byte, which a large one does not survive.
    this.#frame.contentWindow?.worker.postMessage({ folder: ARRIVALS, files })
    await this.call("begin", ARRIVALS)
  }

  end() {
    if (this.isOver) return
    this.isOver = true
    this.#webR?.close()
    this.#frame.remove()
    this.#reject(new Crash(CRASHED))
  }
}
