// The instructor's room. Its secret never leaves this browser, but to go down the room's own line.

const HOST = `${LIVE}host`
const BACKUP = `${LIVE}backup.`
// The summary of a class that ran out of time, until she has taken it or turned it down.
const UNCLAIMED = `${LIVE}summary`
// Tells Python to draw polls in place of questions. See parts.py.
const HOSTING = "oddsmith.kept.1.live/hosting"

const hosted = {
  store: null,
  line: null,
  secret: null,
  // What this tab shows, and the id that the server gave it.
  place: null,
  placeId: null,
  remark: "",
  painters: new Set(),
}

function paint() {
  for (const painter of hosted.painters) painter()
}

function remark(text) {
  hosted.remark = text
  paint()
}

// Gives the reply, or null if it was refused or overtaken.
async function command(message) {
  const asked = hosted.line?.ask(message)
  remark("")
  const reply = await asked
  if (reply?.refusal) remark(reply.refusal)
  return reply?.refusal ? null : reply
}

async function bringClassHere() {
  if (!hosted.place) return remark("")
  hosted.placeId = (await command({ do: "move", place: hosted.place }))?.place
  paint()
}

function forgetClass() {
  if (getJson(HOST)?.secret === hosted.secret) put(HOST, null), forgetUnder(BACKUP)
  keepInStep()
}

function hear({ invitation, summary }, complaint) {
  const { line, secret } = hosted
  const record = getJson(HOST)
  if (record?.secret !== secret) return keepInStep()
  if (invitation && !record.code) put(HOST, JSON.stringify({ secret, code: invitation.code }))
  if (summary) put(UNCLAIMED, summary)
  if (complaint) hosted.remark = complaint
  if (line.away && (line.away.reason === "ended" || !record.code)) {
    hosted.remark = line.views.summary ? "" : line.away.text
    return forgetClass()
  }
  keepInStep()
}

// Every tab follows what is stored, so a class that one tab ends cannot be brought back by another.
function keepInStep() {
  const { secret = null, code = "" } = getJson(HOST) ?? {}
  if (secret !== hosted.secret) {
    hosted.line?.stop()
    const greeting = () => ({ code: "", ...getJson(HOST), home: home.href })
    const line = secret && new Line({ greeting, keptUnder: () => BACKUP, onChange: hear })
    Object.assign(hosted, { secret, line, placeId: null })
  }
  if (Boolean(getJson(HOSTING)) !== Boolean(code)) hosted.store.choose(HOSTING, Boolean(code))
  paint()
}

function startClass() {
  if (!getJson(HOST)) forgetUnder(BACKUP), put(HOST, JSON.stringify({ secret: randomId(16) }))
  keepInStep()
  bringClassHere()
}

function saveSummary(text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }))
  const day = new Date().toLocaleDateString("sv")
  Object.assign(document.createElement("a"), { href, download: `live_class_${day}.csv` }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

function showPlace(place) {
  const hasMoved = JSON.stringify(place) !== JSON.stringify(hosted.place)
  hosted.place = place
  if (hasMoved && hosted.line) bringClassHere()
}

function startHosting(store) {
  if (hosted.store) return
  hosted.store = store
  addEventListener("storage", ({ key }) => [HOST, UNCLAIMED, null].includes(key) && keepInStep())
  keepInStep()
  if (hosted.line && !document.hidden) bringClassHere()
}
