// Decides which key presses turn the page. They do so wherever the focus is, unless someone is typing.

const TURNS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 }

// Gives the function that stops the listening.
function listenForTurns(turn) {
  const listening = new AbortController()
  const listen = (type, action) => addEventListener(type, action, { capture: true, signal: listening.signal })
  // The box that has been typed in since it was entered, and not yet finished with Enter.
  let unfinished = null

  function isNeededBy(target, key) {
    if (key.startsWith("Page")) return false
    if (target.isContentEditable || target.matches("textarea")) return true
    const isSideways = key === "ArrowLeft" || key === "ArrowRight"
    if (isSideways) return target === unfinished && target.value !== ""
    return target.matches('[role="combobox"][aria-expanded="true"], [role="option"]')
  }

  listen("input", event => {
    const [target] = event.composedPath()
    unfinished = target.matches('input:is([type="text"], [type="number"], :not([type]))') ? target : null
  })
  listen("focusout", () => (unfinished = null))
  listen("keydown", event => {
    const [target] = event.composedPath()
    if (event.key === "Enter") unfinished = null
    // Shift leaves the arrows to the control, for those who have no pointer.
    const isModified = event.shiftKey || event.altKey || event.ctrlKey || event.metaKey
    if (!TURNS[event.key] || isModified || isNeededBy(target, event.key)) return
    event.preventDefault()
    event.stopImmediatePropagation()
    // A box reports what was typed as it loses the focus.
    if (!target.closest(".od-remote")) target.blur()
    document.querySelector("dialog[open]")?.close()
    turn(TURNS[event.key])
  })
  return () => listening.abort()
}
