// The connection to a room. It comes back by itself, and repeats whatever was not answered.

const LIVE = "oddsmith.live."
const PING_MS = 10_000
const WAKING_MS = 4000
const LOST = "Reconnecting…"

class Line {
  views = {}
  isOpen = false
  // Why the server last turned this browser away, until it is let in again.
  away = null
  #socket = null
  #asked = new Map()
  #serial = 0
  #failures = 0
  #timer = null
  #stopping = new AbortController()

  // `keptUnder` gives the prefix for the sealed facts that this browser holds for the room.
  constructor({ greeting, keptUnder, onChange }) {
    Object.assign(this, { greeting, keptUnder, onChange })
    const wake = () => document.hidden || (this.isOpen ? this.#ping(WAKING_MS) : this.#failures && this.#connect())
    const { signal } = this.#stopping
    for (const type of ["online", "pageshow"]) addEventListener(type, wake, { signal })
    document.addEventListener("visibilitychange", wake, { signal })
    this.#connect()
  }

  // Gives the reply. A message replaces any unanswered one in its `slot`, whose reply is then null.
  ask(message, slot = message.do) {
    this.#asked.get(slot)?.resolve(null)
    return new Promise(resolve => {
      this.#asked.set(slot, { message: { ...message, id: ++this.#serial }, resolve })
      this.#send(slot)
    })
  }

  isAsking = slot => this.#asked.has(slot)

  stop() {
    this.#stopping.abort()
    this.#hangUp()
    for (const { resolve } of this.#asked.values()) resolve(null)
  }

  #send(slot) {
    if (this.isOpen && this.#asked.has(slot)) this.#socket.send(JSON.stringify(this.#asked.get(slot).message))
  }

  #after(milliseconds, action) {
    clearTimeout(this.#timer)
    this.#timer = setTimeout(action, milliseconds)
  }

  // A phone that has slept, or changed networks, is not told that its connection is dead.
  #ping(patience) {
    this.#socket.send(`{"do":"ping"}`)
    this.#after(patience, () => this.#retry())
  }

  #hangUp() {
    clearTimeout(this.#timer)
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close()
    this.isOpen = false
  }

  #connect() {
    this.#hangUp()
    const socket = (this.#socket = new WebSocket(`${home.href.replace(/^http/, "ws")}_oddsmith/live/line`))
    socket.onopen = () => {
      const kept = keysUnder(this.keptUnder()).map(get)
      socket.send(JSON.stringify({ ...this.greeting(), kept }))
    }
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data))
    socket.onclose = () => this.#retry()
    this.#after(3 * PING_MS, () => this.#retry())
  }

  // A whole class must not knock at the same moment.
  #retry() {
    this.#hangUp()
    const pause = ++this.#failures > 150 ? PING_MS : Math.min(250 * this.#failures, 1500)
    this.#after(pause * (0.5 + Math.random()), () => this.#connect())
    this.onChange({})
  }

  #hear({ keep, reply, away, ...news }) {
    if (away) return this.#turnAway(away)
    for (const [name, sealed] of Object.entries(keep ?? {})) put(this.keptUnder() + name, sealed)
    Object.assign(this.views, news)
    if (news.room && !this.isOpen) {
      Object.assign(this, { isOpen: true, away: null })
      this.#failures = 0
      for (const slot of this.#asked.keys()) this.#send(slot)
    }
    if (this.isOpen) this.#after(PING_MS, () => this.#ping(PING_MS))
    const [slot, asked] = [...this.#asked].find(([, { message }]) => message.id === reply?.to) ?? []
    if (asked && reply.later) setTimeout(() => this.#send(slot), 2000)
    else if (asked) this.#asked.delete(slot), asked.resolve(reply)
    if (asked || Object.keys(news).length) this.onChange(news, reply?.later && reply.refusal)
  }

  #turnAway(away) {
    this.away = away.reason === "again" ? null : away
    if (!["ended", "refused"].includes(away.reason)) return this.#retry()
    this.stop()
    this.onChange({})
  }
}

function keysUnder(prefix) {
  return [...new Set([...keysIn("localStorage"), ...unstored.keys()])].filter(key => key.startsWith(prefix) && get(key))
}

function forgetUnder(prefix) {
  for (const key of keysUnder(prefix)) put(key, null)
}
