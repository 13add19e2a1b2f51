// Keeps a student in the room while she is on the ordinary pages.

const REPORT_MS = 300
const bar = element(`<aside class="od-live-bar" aria-label="Live class"><span role="status" data-is="text"></span>
  <a data-is="back"></a><button class="od-button" data-look="tertiary" data-is="leave"></button></aside>`)
const inBar = partsOf(bar)
let store, data, line, reported, timer

function report() {
  const { mode, lesson, steps } = line.views.room ?? {}
  if (mode !== "own pace" || !line.isOpen) return
  const first = new Map()
  const latest = new Map()
  for (const entry of workEntries("answer", "check")) {
    if (entry.lesson !== lesson || !steps.includes(entry.step)) continue
    const key = `${entry.step}/${entry.question}`
    if (!first.has(key) && entry.at >= joinedAt(data.code)) first.set(key, entry)
    latest.set(key, entry)
  }
  const step = data.page === lesson ? data.step : ""
  const work = { do: "work", step, first: [...first.values()], latest: [...latest.values()] }
  if (JSON.stringify(work) !== reported) line.ask(work)
  reported = JSON.stringify(work)
}

function reportSoon() {
  clearTimeout(timer)
  timer = setTimeout(report, REPORT_MS)
}

function hold(held) {
  if (JSON.stringify(held) !== get(IN_CLASS)) store.choose(IN_CLASS, held)
}

function show(news = {}) {
  const { room } = line.views
  const isOver = ["ended", "refused"].includes(line.away?.reason)
  const joinPage = lessonAddress("join", { room: data.code })
  const isOwnPace = room?.mode === "own pace" && !line.away
  if (isOver) hold(null)
  else if (line.away) hold({ code: data.code, bench: data.bench })
  else if (isOwnPace) hold({ code: data.code, lesson: room.lesson, steps: room.steps })
  else if (line.isOpen && room.bench !== (data.bench ?? null)) return location.replace(joinPage)
  if (news.room) reported = null
  if (news.room && isOwnPace && data.lesson && data.lesson !== room.lesson) return location.replace(joinPage)

  const doing = isOwnPace ? "Work at your own pace." : "A copy of your instructor's model. Your own workbench is untouched."
  write(inBar.text, isOver ? `${line.away.text} Your work is saved.` : troubleOn(line) || `Live class. ${doing}`)
  write(inBar.leave, isOver ? "Close" : "Leave")
  inBar.back.hidden = !line.isOpen || (isOwnPace && data.page === room.lesson)
  Object.assign(inBar.back, { href: joinPage, textContent: "Back to the class" })
  reportSoon()
}

export function draw(_, latest, pageStore) {
  ;[store, data] = [pageStore, latest]
  if (line) return bar.isConnected && show()
  line = attend(data.code, show, () => (hold(null), bar.remove()))
  inBar.leave.onclick = line.leave
  store.watchers.add(key => key.startsWith(WORK) && reportSoon())
  document.querySelector(".stApp").append(bar)
}
