// Keeps the server's copy in step with this tab. replica.py is the other end.

const REPEAT_MS = 1000
const LEAVING_MS = 5000
const app = document.querySelector('[data-testid="stApp"]')
const isConnected = () => app.dataset.testConnectionState === "CONNECTED"
const isIdle = () => app.dataset.testScriptState === "notRunning"

function onConnectionChange(action) {
  new MutationObserver(action).observe(app, { attributeFilter: ["data-test-connection-state"] })
}

const sync = {
  page: randomId(6),
  send: null,
  // What the server has been told, and the number of the news in which each change first went.
  told: new Map(),
  unheard: new Map(),
  serial: 0,
  heard: 0,
  everythingIn: 0,
  session: null,
  applied: 0,
  requests: new Map(),
  timer: null,
  sentAt: 0,
  leaving: null,
}

function noteLeaving({ target, button, ctrlKey, metaKey, shiftKey }) {
  const link = target.closest?.('a[data-testid$="Link"]')
  if (!link || link.pathname === location.pathname || button || ctrlKey || metaKey || shiftKey) return
  sync.leaving = { from: location.pathname, at: performance.now() }
}

// Until the address changes, Streamlit would send the old page's query along with any news, and then
// add it to the new page as an extra entry in the history.
function isLeaving() {
  if (sync.leaving?.from !== location.pathname || performance.now() - sync.leaving.at > LEAVING_MS) sync.leaving = null
  return Boolean(sync.leaving)
}

function tell({ all = false, anyway = false } = {}) {
  clearTimeout(sync.timer)
  if (isCleared) return
  const now = everything()
  const serial = sync.serial + 1
  const changed = [...sync.told.keys(), ...now.keys()].filter(key => sync.told.get(key) !== now.get(key))
  if (!changed.length && !all && !anyway) return
  for (const key of changed) sync.unheard.set(key, serial)
  Object.assign(sync, { serial, told: now }, all && { everythingIn: serial })
  if (isLeaving() || !isConnected()) return
  sync.sentAt = performance.now()
  const change = ([key, number]) => [key, [number, now.get(key) ?? null]]
  sync.send("news", {
    page: sync.page,
    serial,
    session: sync.session,
    applied: sync.applied,
    everything: sync.everythingIn > sync.heard ? Object.fromEntries(now) : null,
    changes: Object.fromEntries([...sync.unheard].map(change)),
    requests: Object.fromEntries([...sync.requests].map(([id, { asked }]) => [id, asked])),
    cannotStore: cannotStore(),
  })
}

// For changes that the screen does not wait for. News costs a rerun, and ends the one under way.
function tellSoon() {
  clearTimeout(sync.timer)
  sync.timer = setTimeout(() => (isIdle() ? tell() : tellSoon()), REPEAT_MS)
}

function request(asked) {
  return new Promise(resolve => {
    sync.requests.set(randomId(6), { asked, resolve })
    tell({ anyway: true })
  })
}

function readLetter(letter) {
  const isOurs = letter.page === sync.page
  if (letter.session !== sync.session) {
    const isRight = (isOurs && letter.isLoaded) || !everything().size
    if (!isRight || letter.isWaiting) return tell({ all: true })
    Object.assign(sync, { session: letter.session, applied: 0 })
  } else if (letter.isWaiting) return tell({ all: true })
  if (isOurs) sync.heard = Math.max(sync.heard, letter.heard)
  for (const [key, serial] of sync.unheard) if (serial <= sync.heard) sync.unheard.delete(key)

  const changes = Object.entries(letter.changes).filter(([, [serial]]) => serial > sync.applied)
  for (const [key, [serial, text]] of changes) {
    sync.applied = Math.max(sync.applied, serial)
    if (sync.unheard.has(key)) continue
    followRecord(key, text)
    put(key, text)
    if (text === null) sync.told.delete(key)
    else sync.told.set(key, text)
  }
  for (const [id, reply] of Object.entries(letter.replies)) {
    sync.requests.get(id)?.resolve(reply)
    sync.requests.delete(id)
  }
  for (const id of letter.wanted ?? []) sendFile(id)
  if (letter.confirm || letter.cannotStore !== cannotStore()) tell({ anyway: true })
}

function startSync() {
  // The press comes before a box loses the focus, which is when the box sends its news.
  for (const type of ["pointerdown", "click"]) addEventListener(type, noteLeaving, { capture: true })
  addEventListener("pointercancel", () => (sync.leaving = null))
  sync.told = everything()
  // Streamlit neither reruns on reconnecting nor says whether the same server is there.
  onConnectionChange(() => isConnected() && tell({ all: true }))
  // Streamlit drops a message when the run that it started is interrupted.
  setInterval(() => {
    const isDue = !isLeaving() && performance.now() - sync.sentAt > REPEAT_MS && isConnected()
    if (isDue && isIdle() && (sync.heard < sync.serial || sync.requests.size)) tell({ anyway: true })
  }, REPEAT_MS / 4)
  addEventListener("storage", ({ key, newValue }) => {
    if (key === CLEARED && newValue) {
      clearStorage("sessionStorage")
      location.reload()
    } else if (key === null || (REPORTED.test(key) && !key.startsWith(CHOICE))) tellSoon()
  })
  // A tab in the background may have been asleep while another wrote.
  document.addEventListener("visibilitychange", tellSoon)
}
