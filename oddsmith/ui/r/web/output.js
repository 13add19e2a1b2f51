// Shows what R printed and drew.

import { element, write } from "./dom.js"

const CUT = {
  stdout: "The output is too long, so the rest is cut. The code still ran on.",
  stderr: "There are too many warnings and messages, so the rest are cut.",
  plots: "Only the first plots are shown.",
}

export class Output {
  element = element(`<div class="od-r-output" data-r-output role="region" aria-label="R's output" hidden>
    <pre tabindex="0"></pre><div></div><div></div></div>`)
  // The error comes after the warnings, and must not be cut with them.
  #wasCut = false

  constructor() {
    ;[this.text, this.notes, this.plots] = this.element.children
  }

  clear() {
    for (const part of this.element.children) part.replaceChildren()
    this.element.hidden = true
    this.#wasCut = false
  }

  // Takes what worker.js sends.
  show({ stream, text, plot, cut }) {
    if (cut) this.note(CUT[cut])
    this.#wasCut ||= cut === "stderr"
    if (text && (text.trim() || this.text.lastChild)) this.#print(stream, text)
    if (plot) this.#draw(plot)
  }

  #print(stream, text) {
    if (this.text.lastChild?.dataset.stream !== stream) {
      this.text.appendChild(document.createElement("span")).dataset.stream = stream
    }
    this.text.lastChild.append(String(text))
    this.element.hidden = false
  }

  #draw(bitmap) {
    const canvas = Object.assign(element(`<canvas role="img"></canvas>`), { width: bitmap.width, height: bitmap.height })
    canvas.setAttribute("aria-label", `Plot ${this.plots.children.length + 1}, drawn by the code`)
    // R draws two pixels to the page's one.
    canvas.style.width = `${bitmap.width / 2}px`
    canvas.getContext("2d").drawImage(bitmap, 0, 0)
    bitmap.close()
    this.plots.append(canvas)
    this.element.hidden = false
  }

  note(sentence) {
    if (sentence) this.notes.append(write(element(`<p class="od-r-note"></p>`), sentence))
    this.element.hidden &&= !sentence
  }

  // Takes what `run` gives.
  finish({ error, line, advice, leftOut }) {
    while (this.text.lastChild?.textContent.trim() === "") this.text.lastChild.remove()
    if (this.text.lastChild) this.text.lastChild.textContent = `${this.text.lastChild.textContent.trimEnd()}\n`
    if (error && this.#wasCut) this.#print("stderr", error)
    this.note(error && line ? `R stopped at line ${line}. ${advice}` : advice)
    for (const code of leftOut) {
      const start = code.trim().split("\n")[0].replaceAll("`", "").slice(0, 40)
      this.note(`Your earlier code that starts \`${start}\` did not finish, so what it makes is not here.`)
    }
    if (this.element.hidden) this.note("The code ran, and printed nothing. To see an object, put its name on a line of its own.")
    if (error) this.text.scrollTop = this.text.scrollHeight
  }
}
