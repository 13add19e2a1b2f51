// What a page mounts. These need no Streamlit. host.js says what a session is.

import { element, styled, write } from "./dom.js"
import { Editor } from "./editor.js"
import { Runner } from "./runner.js"

export { Trouble } from "./status.js"
await styled

// Loading R waits this long, so that the page's own text and charts come first.
const READING_MS = 500

// An editor, with Run and its output. With `onCheck(code, report)` it has "Check my code" too; that
// may give a promise, and is followed by a call of `showVerdict`, or gives a sentence to show.
export function codeConsole(parent, { text = "", longest = 20_000, session, onChange = () => {}, onCheck }) {
  const runner = new Runner()
  const footer = element(`<p class="od-r-footer"><span>Ctrl+Enter runs it. Tab completes a name, or leaves the box.</span><span role="status"></span></p>`)
  const verdicts = element(`<div aria-live="polite"></div>`)
  let verdict = null
  let checks = 0

  const drawVerdict = () => {
    const isStale = verdict && verdict.code !== editor.text
    const key = JSON.stringify(checks || !verdict ? null : [verdict.isRight, verdict.html, isStale])
    if (key === verdicts.dataset.key) return
    verdicts.dataset.key = key
    verdicts.replaceChildren(...(checks || !verdict ? [] : [verdictBox(verdict, isStale)]))
  }
  const run = async way => {
    const code = editor.text
    if (!code.trim()) return runner.say("Write some code first.")
    const result = await runner.run([code], way)
    if (result) runner.output.finish(result)
    return result && { ...result, code }
  }
  const check = async () => {
    checks++
    drawVerdict()
    try {
      const result = await run("check")
      if (!result) return
      runner.say("Checking…")
      runner.say((await onCheck(result.code, result.report)) ?? "")
    } finally {
      checks--
      drawVerdict()
    }
  }
  const editor = new Editor({
    text,
    longest,
    onChange: code => (onChange(code), drawVerdict()),
    onRun: () => run("run"),
    onFull: () => runner.say(`The box holds at most ${longest.toLocaleString("en-US")} characters.`),
  })

  runner.session = session
  runner.onNames = names => editor.learn(names)
  runner.addButton("Run", onCheck ? "secondary" : "primary", () => run("run"))
  if (onCheck) runner.addButton("Check my code", "primary", check)
  runner.element.prepend(editor.element, footer)
  runner.output.element.before(verdicts)
  parent.append(runner.element)
  editor.element.addEventListener("focusin", () => runner.prepare())
  if (onCheck && !navigator.connection?.saveData) setTimeout(() => parent.isConnected && runner.prepare(), READING_MS)

  return {
    editor,
    savedStatus: footer.lastElementChild,
    say: sentence => runner.say(sentence),
    setSession: next => (runner.session = next),
    // Takes null, or { isRight, html, code }: the server's own markup, and the code that it judged.
    showVerdict: next => ((verdict = next), drawVerdict()),
  }
}

function verdictBox({ isRight, html }, isStale) {
  const box = element(`<div class="od-r-verdict"></div>`)
  box.innerHTML = html
  // A verdict on other code says nothing of this code, so it is kept only to be read.
  if (isStale) box.prepend(element(`<small>Before your last change:</small>`))
  else box.dataset.rVerdict = isRight ? "right" : "wrong"
  return box
}

// A button that runs a finished script. Gives a function that takes { script, session }.
export function scriptRunner(parent) {
  const runner = new Runner()
  let script
  runner.addButton("Run", "secondary", async () => {
    const asked = script
    const result = await runner.run([asked], "listing", shown => asked === script && runner.output.show(shown))
    if (result && asked === script) runner.output.finish({ ...result, error: "" })
  })
  // Its output is long, and runs on past any error.
  runner.output.element.prepend(runner.output.notes)
  parent.append(runner.element)
  return next => {
    if (next.script !== script) forget(runner)
    script = next.script
    runner.session = next.session
  }
}

// "Test my script". Gives a function that takes { parts, session }; a part is [label, code].
export function scriptTester(parent) {
  const runner = new Runner()
  const outcome = element(`<div aria-live="polite"></div>`)
  let latest, tested
  const conclude = (isRight, sentence) => {
    const box = element(`<p class="od-r-verdict"></p>`)
    box.dataset.rTest = isRight ? "passed" : "failed"
    outcome.replaceChildren(write(box, sentence))
  }
  runner.addButton("Test my script", "secondary", async () => {
    outcome.replaceChildren()
    const parts = latest
    let label = null
    tested = JSON.stringify(parts)
    const result = await runner.run(parts.map(([, code]) => code), "script", (shown, index) => {
      if (!shown.isStart) return runner.output.show(shown)
      label = parts[index][0]
      runner.output.clear()
      runner.say(`Running ${label}…`)
    })
    if (result?.error) {
      conclude(false, `Your script stops at ${label}. Fix the code there, and test it again.`)
      runner.output.finish({ ...result, line: "" })
    } else if (result) {
      conclude(true, "Your script runs from start to finish in a clean R.")
      runner.output.clear()
    } else if (label) conclude(false, `Your script did not get past ${label}.`)
  })
  runner.output.element.before(outcome)
  parent.append(runner.element)
  return ({ parts, session }) => {
    if (tested && JSON.stringify(parts) !== tested) {
      outcome.replaceChildren()
      forget(runner)
    }
    latest = parts
    runner.session = session
  }
}

// For output that belongs to a script which has since changed.
function forget(runner) {
  runner.output.clear()
  runner.say("")
}
