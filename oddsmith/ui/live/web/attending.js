// A student's place in a room, on the page for joining and on the ordinary pages alike.

const DEVICE = `${LIVE}device`
const JOINED = `${LIVE}joined.`
// Tells Python that this tab is in a class, and which steps it is held to. See parts.py.
const IN_CLASS = `${TAB}1.live/class`
const KEPT_MS = 24 * 3600 * 1000

const seatOf = code => `${LIVE}seat.${code}.`
const votesIn = code => `${LIVE}votes.${code}.`
const joinedAt = code => getJson(JOINED + code)

function forgetRoom(code) {
  forgetUnder(seatOf(code))
  forgetUnder(votesIn(code))
  put(JOINED + code, null)
}

function deviceId() {
  if (!/^[0-9a-f]{32}$/.test(get(DEVICE))) put(DEVICE, randomId(16))
  return get(DEVICE)
}

// `onChange` is called on all news. `onLeave` is called once the student has chosen to go.
function attend(code, onChange, onLeave) {
  for (const key of keysUnder(JOINED)) {
    if (!(Date.now() - Date.parse(getJson(key)) < KEPT_MS)) forgetRoom(key.slice(JOINED.length))
  }
  deviceId()
  const curtain = element(`<dialog class="od-live-curtain" aria-label="Paused"><h2 tabindex="-1" autofocus>Paused</h2>
    <p>Please look up. Your work is as you left it.</p>
    <button class="od-button" data-look="tertiary">Leave the class</button></dialog>`)
  ;(document.querySelector(".stApp") ?? document.body).append(curtain)
  const drawCurtain = () => {
    const isPaused = Boolean(line.views.room?.paused && !line.away && !hasLeft)
    if (isPaused !== curtain.open) isPaused ? curtain.showModal() : curtain.close()
  }
  curtain.onclose = drawCurtain
  let hasLeft = false
  const line = new Line({
    greeting: () => ({ code, device: deviceId() }),
    keptUnder: () => seatOf(code),
    onChange(news, complaint) {
      if (news.room && !joinedAt(code)) put(JOINED + code, JSON.stringify(timeAfter()))
      if (line.away?.reason === "ended") forgetRoom(code)
      drawCurtain()
      if (!hasLeft) onChange(news, complaint)
    },
  })
  line.leave = async () => {
    hasLeft = true
    if (line.isOpen) await Promise.race([line.ask({ do: "leave" }), new Promise(wake => setTimeout(wake, 1000))])
    line.stop()
    curtain.remove()
    onLeave()
  }
  curtain.querySelector("button").onclick = line.leave
  return line
}

// What to say while a student who has joined cannot reach the room.
function troubleOn(line) {
  if (line.isOpen) return ""
  if (line.away?.reason !== "absent") return line.away?.text ?? LOST
  return "Waiting for your instructor's browser to bring the class back. If the class is over, you can leave."
}

function workEntries(...kinds) {
  const entries = keysUnder(WORK).map(getJson)
  return entries.filter(entry => kinds.includes(entry?.kind)).sort((one, other) => (one.at < other.at ? -1 : 1))
}
