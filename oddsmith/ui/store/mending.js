// Two faults in Streamlit's own controls.

// A classroom address is plain http, where copy buttons find no navigator.clipboard.
function provideClipboard() {
  const writeText = async text => {
    if (!copyAs({ "text/plain": text })) throw new Error("The browser refused to copy.")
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
