// What the page says about saving and sending, without taking the student's hands off it.

const OFFLINE = "No connection. What you type is still saved in this browser."
// A restart or a change of network is often over before a notice would help.
const QUIET_MS = 1500
const announcer = element(`<div class="od-announcer" role="status"></div>`)
const notices = { passing: "", standing: "" }

function showNotices() {
  announcer.textContent = notices.standing || notices.passing
}

function announce(text, milliseconds = 0) {
  notices.passing = text
  showNotices()
  if (milliseconds) setTimeout(() => notices.passing === text && announce(""), milliseconds)
}

function sayIfSaved(status, isStored) {
  const text = isStored ? "Saved in this browser." : "Not saved: this browser will not store it."
  if (status.textContent !== text) status.textContent = text
}

// Streamlit's own dialog takes the keyboard away in mid-word. Closed once, it stays closed.
function closeConnectionDialog(typingIn) {
  const dialogs = [...document.querySelectorAll('[role="dialog"]')]
  const dialog = dialogs.find(({ textContent }) => textContent.startsWith("Connection error"))
  dialog?.querySelector('[aria-label="Close"]').click()
  if (dialog) queueMicrotask(() => typingIn?.focus({ preventScroll: true }))
}

// The server marks a folder that holds work which exists nowhere else and would end with the tab.
function askBeforeClosing(event) {
  if (keysIn("sessionStorage").some(key => key.startsWith(TAB) && key.endsWith("/unsaved"))) event.preventDefault()
}

function startNotices() {
  addEventListener("beforeunload", askBeforeClosing)
  let typingIn = null
  let timer = null
  app.append(announcer)
  app.addEventListener("focusin", event => (typingIn = event.composedPath()[0]))
  const dialogs = new MutationObserver(() => closeConnectionDialog(typingIn))
  const stand = text => {
    notices.standing = text
    showNotices()
  }
  onConnectionChange(() => {
    if (isConnected()) {
      dialogs.disconnect()
      clearTimeout(timer)
      timer = null
      stand("")
    } else {
      dialogs.observe(document.body, { childList: true, subtree: true })
      timer ??= setTimeout(stand, QUIET_MS, OFFLINE)
    }
  })
}
