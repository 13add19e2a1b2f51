// The page for joining a class and following it. It runs no Streamlit, so a move costs no rerun.

const page = partsOf(document.body)
const typed = new URLSearchParams(location.search).get("room") ?? ""
const code = typed.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase().slice(0, 40)
// A restart or a change of network is often over before a notice would help.
const QUIET_MS = 1500
let troubleTimer = null

function showTrouble(text) {
  clearTimeout(troubleTimer)
  if (text === LOST && page.trouble.textContent === "") troubleTimer = setTimeout(write, QUIET_MS, page.trouble, text)
  else write(page.trouble, text)
}

function goOwnPace({ lesson, steps }) {
  put(IN_CLASS, JSON.stringify({ code, lesson, steps }))
  location.replace(lessonAddress(lesson, { step: steps[0] }))
}

function follow() {
  const screen = phoneScreen(page.pieces, (id, controls) => line.ask({ do: "try", screen: id, controls }))
  const poll = phonePoll(page.poll, code, screen.valueOf, (...message) => line.ask(...message))
  let shownPage = null

  function show(news, complaint) {
    const { room, screen: view } = line.views
    const isOver = line.away?.reason === "ended"
    const isIn = Boolean(room ?? joinedAt(code)) && !isOver && line.away?.reason !== "refused"
    if (news.room?.mode === "own pace") return goOwnPace(room)
    page.header.hidden = !isIn
    page.door.hidden = isIn || !line.away
    if (isOver) page.typed.value = ""
    page.after.hidden = !isOver
    page.bench.hidden = !isIn || room?.mode !== "bench"
    if (room) page.bench.firstChild.href = lessonAddress("workbench", `${room.bench}&class=1`)
    showTrouble(complaint || (isOver ? "" : isIn ? troubleOn(line) : (line.away?.text ?? LOST)))
    const waiting = room ? "You are in. Please look at the projector." : "Joining…"
    write(page.title, isOver ? line.away.text : isIn ? (view?.title ?? waiting) : "Join a live class")
    if ("screen" in news || !isIn) screen.show(isIn ? view : null)
    poll.show(isIn ? line.views.poll : null, line.isOpen)
    if (view && shownPage && view.page !== shownPage) scrollTo(0, 0), page.title.focus({ preventScroll: true })
    shownPage = view?.page ?? shownPage
  }

  const line = attend(code, show, () => location.replace(home))
  put(IN_CLASS, null)
  prefetchCharts()
  write(page.code, code)
  // A tall picture can push the question off a phone.
  const offerJump = ([{ boundingClientRect: box, isIntersecting }]) => (page.jump.hidden = isIntersecting || !box.height || box.top < 0)
  const watcher = new IntersectionObserver(entries => offerJump(entries.slice(-1)), { rootMargin: "0px 0px -40px" })
  new ResizeObserver(() => (watcher.disconnect(), watcher.observe(page.poll))).observe(page.poll)
  page.jump.onclick = () => page.poll.scrollIntoView()
  page.leave.onclick = line.leave
  page.bench.firstChild.onclick = () => void put(IN_CLASS, JSON.stringify({ code, bench: line.views.room.bench }))
}

startTakeaways()
page.typed.value = typed
if (code) follow()
else page.door.hidden = false
