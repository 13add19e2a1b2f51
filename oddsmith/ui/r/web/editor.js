// A box for R code. It is a plain one until CodeMirror has loaded, and stays so if that is absent.

import { element } from "./dom.js"
import { root, statusWith } from "./status.js"

const NAME = "Your R code"
let library = null
let loading = null

async function loadLibrary() {
  const [{ editor }, { withModules }] = await Promise.all([statusWith("editor"), import("./codemirror.js")])
  if (editor) library = await withModules(name => import(new URL(`${editor}${name}.js`, root)))
}

function plainEditor(parent, { text, onChange, onRun, longest }) {
  const box = parent.appendChild(element(`<textarea rows="5" spellcheck="false" autocapitalize="off"></textarea>`))
  box.setAttribute("aria-label", NAME)
  Object.assign(box, { value: text, maxLength: longest, oninput: () => onChange(box.value) })
  box.onkeydown = event => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return
    event.preventDefault()
    onRun()
  }
  return { box, get: () => box.value, set: text => (box.value = text) }
}

export class Editor {
  element = element(`<div class="od-r-editor"></div>`)
  // The objects that can be completed, each with its columns.
  names = new Map()
  #current

  // `settings` are text, longest, onChange(text), onRun() and onFull().
  constructor(settings) {
    const start = more => library(this.element, { ...settings, name: NAME, names: () => this.names, ...more })
    this.#current = library ? start() : plainEditor(this.element, settings)
    if (library) return
    loading ??= loadLibrary().catch(() => {}).finally(() => (loading = null))
    loading.then(() => {
      if (!library) return
      const { box } = this.#current
      const selection = { anchor: box.selectionStart, head: box.selectionEnd }
      this.#current = start({ text: box.value, selection })
      if (document.activeElement === box) this.#current.focus()
      box.remove()
    })
  }

  get text() {
    return this.#current.get()
  }

  // This is not reported as a change.
  set text(text) {
    if (text !== this.text) this.#current.set(text)
  }

  // Takes session.R's lines.
  learn(lines) {
    this.names = new Map(lines.split("\n").map(line => line.split("\t")).map(([name, ...columns]) => [name, columns]))
  }
}
