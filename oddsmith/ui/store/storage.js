// Text by key, in the place that the key's prefix calls for. replica.py explains the prefixes.

const ROOT = "oddsmith."
const WORK = "oddsmith.work.1."
const CHOICE = "oddsmith.choice."
const TAB = "oddsmith.tab."
const BYTES = "oddsmith.bytes."
const STARTED = "oddsmith.started"
const CLEARED = "oddsmith.cleared"
const REPORTED = /^oddsmith\.(work|kept|choice|tab)\./
const COOKIE = "oddsmith_kept"
const YEAR_SECONDS = 365 * 24 * 3600

// The app's own address, whatever path a proxy serves it under.
const home = new URL("../../", document.querySelector('script[type="module"][src]').src)
// What the browser refused lasts as long as the page.
const unstored = new Map()
const watchers = new Set()
let isCleared = false

function areasOf(key) {
  if (key.startsWith(CHOICE)) return ["sessionStorage", "localStorage"]
  return [TAB, BYTES, STARTED].some(start => key.startsWith(start))
    ? ["sessionStorage"]
    : ["localStorage"]
}

// Even naming a storage area throws where the user has blocked it.
function attempt(action, otherwise = null) {
  try {
    return action()
  } catch {
    return otherwise
  }
}

function keysIn(area) {
  return attempt(() => Object.keys(window[area]), []).filter(key => key.startsWith(ROOT))
}

function get(key) {
  if (unstored.has(key)) return unstored.get(key)
  return attempt(() => window[areasOf(key)[0]].getItem(key))
}

const getJson = key => attempt(() => JSON.parse(get(key)))

// Gives whether it is stored. Null removes the key.
function put(key, text) {
  if (isCleared) return false
  const write = area => (text === null ? area.removeItem(key) : area.setItem(key, text))
  const isStored = attempt(() => areasOf(key).every(area => (write(window[area]), true)), false)
  if (isStored) unstored.delete(key)
  else unstored.set(key, text)
  if (text !== null && REPORTED.test(key)) setCookie(YEAR_SECONDS)
  for (const watcher of watchers) watcher(key)
  return isStored
}

let cookieSeconds = null
function setCookie(seconds) {
  if (seconds === cookieSeconds) return
  cookieSeconds = seconds
  attempt(() => (document.cookie = `${COOKIE}=1; Max-Age=${seconds}; Path=${home.pathname}; SameSite=Lax`))
}

function everything() {
  const own = area => keysIn(area).filter(key => areasOf(key)[0] === area)
  const keys = [...own("localStorage"), ...own("sessionStorage"), ...unstored.keys()]
  const found = keys.filter(key => REPORTED.test(key)).map(key => [key, get(key)])
  return new Map(found.filter(([, text]) => text !== null))
}

function cannotStore() {
  for (const [key, text] of [...unstored]) put(key, text)
  const probe = `${ROOT}probe`
  const works = attempt(() => (localStorage.setItem(probe, ""), localStorage.removeItem(probe), true))
  return !works || unstored.size > 0
}

// A new tab starts from the latest choices, and then goes its own way.
function startTab() {
  if (!get(STARTED)) {
    for (const key of keysIn("localStorage").filter(key => key.startsWith(CHOICE))) {
      attempt(() => sessionStorage.setItem(key, localStorage.getItem(key)))
    }
    attempt(() => sessionStorage.setItem(STARTED, "1"))
  }
  if (everything().size) setCookie(YEAR_SECONDS)
}

function clearStorage(...areas) {
  isCleared = true
  for (const area of areas) for (const key of keysIn(area)) window[area].removeItem(key)
  setCookie(0)
}

function randomId(bytes) {
  const digits = byte => byte.toString(16).padStart(2, "0")
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), digits).join("")
}

// As Python writes a time. It comes after `earlier` even if this computer's clock is behind.
function timeAfter(earlier) {
  const time = Math.max(Date.now(), (Date.parse(earlier) || 0) + 1)
  return new Date(time).toISOString().replace("Z", "000+00:00")
}
