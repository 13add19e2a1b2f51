// Two faults in Streamlit's own controls.

// A classroom address is plain http, where copy buttons find no navigator.clipboard.
function provideClipboard() {
  const writeText = async text => {
    const fill = event => {
      event.clipboardData.setData("text/plain", text)
      event.preventDefault()
    }
    // Safari copies only when something is selected, and a dialog makes all around it inert.
    const holder = element("<span style='position: fixed; opacity: 0'>.</span>")
    ;(document.querySelector("dialog[open]") ?? document.body).append(holder)
    getSelection().selectAllChildren(holder)
    addEventListener("copy", fill)
    const isCopied = document.execCommand("copy")
    removeEventListener("copy", fill)
    holder.remove()
    if (!isCopied) throw new Error("The browser refused to copy.")
  }
  if (!navigator.clipboard) Object.defineProperty(navigator, "clipboard", { value: { writeText } })
}

// Typing in a menu's box can scroll it or the page, and any scroll closes the menu under the click.
function keepMenusOpen() {
  const hide = event => {
    const box = document.querySelector('[role="combobox"][aria-expanded="true"]')
    if (box && event.target.contains(box)) event.stopImmediatePropagation()
  }
  addEventListener("scroll", hide, { capture: true })
}
