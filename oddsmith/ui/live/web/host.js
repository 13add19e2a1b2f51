// The instructor's bar, and the poll on the projector.

// So that a double click on one button does not also press the one that takes its place.
const once = action => event => event.detail > 1 || action()

// A threshold that was dropped just before a click is still on its way through Python.
async function caughtUp() {
  const app = document.querySelector('[data-testid="stApp"]')
  for (let calm = 0; calm < 3; calm = app.dataset.testScriptState === "notRunning" ? calm + 1 : 0) {
    await new Promise(wake => setTimeout(wake, 80))
  }
}

// `data` has a `place` and `steps` on a slide, and a `query` on a workbench whose model can be sent.
function barPart(root) {
  const bar = element(`<div class="od-live-host"><button class="od-button" data-is="start">Start a live class</button>
    <span data-is="live"><button class="od-button" data-is="invite" title="Show how to join"></button>
    <span class="od-live-quiet" data-is="joined"></span><button class="od-button" data-is="pause"></button>
    <button class="od-button" data-is="pace"></button><button class="od-button" data-look="primary" data-is="send"></button>
    <a data-is="away"></a><button class="od-button" data-is="end">End</button></span>
    <p class="od-live-remark" role="status"><span data-is="remark"></span>
    <button class="od-button" data-is="here">Bring the class here</button>
    <button class="od-button" data-look="primary" data-is="claim">Download its summary</button>
    <button class="od-button" data-is="discard">Discard it</button>
    <button class="od-button" data-is="dismiss">OK</button></p></div>`)
  const parts = partsOf(bar)
  const code = element(`<b data-room></b>`)
  const room = () => hosted.line?.views.room
  let data
  root.append(bar)
  parts.start.onclick = once(() => (startClass(), invitationSheet()))
  parts.invite.onclick = invitationSheet
  parts.pause.onclick = once(() => command({ do: "pause", paused: !room().paused }))
  parts.pace.onclick = once(() => (room().mode === "own pace" ? boardSheet : paceSheet)(data))
  parts.send.onclick = () => caughtUp().then(() => data.query && command({ do: "bench", query: data.query }))
  parts.end.onclick = once(endSheet)
  parts.here.onclick = bringClassHere
  parts.discard.onclick = () => (put(UNCLAIMED, null), paint())
  parts.claim.onclick = once(() => (saveSummary(get(UNCLAIMED)), parts.discard.onclick()))
  parts.dismiss.onclick = () => remark("")

  return next => {
    data = next
    const { line } = hosted
    const known = getJson(HOST)?.code
    const { mode, paused, joined, bench, place, address } = room() ?? {}
    parts.start.hidden = Boolean(known) || !data.isPresenting
    parts.start.ariaBusy = Boolean(line)
    parts.live.hidden = !known
    write(code, known ?? "")
    if (Boolean(known) !== code.isConnected) parts.invite.replaceChildren(...(known ? [code] : []))
    write(parts.joined, line?.isOpen ? `${joined} ${mode === "own pace" ? "at own pace" : "joined"}` : LOST)
    for (const name of ["pause", "pace", "send"]) parts[name].disabled = !line?.isOpen
    write(parts.pause, paused ? "Resume" : "Pause")
    parts.pause.dataset.look = paused ? "primary" : ""
    write(parts.pace, mode === "own pace" ? "Progress" : "Own pace")
    parts.pace.hidden = !data.place && mode !== "own pace"
    write(parts.send, bench === data.query ? "Sent to the class" : "Send to the class")
    parts.send.hidden = !data.query
    write(parts.away, data.place ? "Workbench" : "Slides")
    parts.away.hidden = !data.place && !address?.lesson
    if (data.place) parts.away.href = lessonAddress("workbench", { present: 1 })
    else if (address) parts.away.href = lessonAddress(address.lesson, address.query)

    const isApart = Boolean(data.place && line?.isOpen && !line.isAsking("move")) && (place !== hosted.placeId || mode === "bench")
    const pressing = line?.away?.text || hosted.remark || (isApart ? "The class is on another screen." : "")
    parts.claim.hidden = parts.discard.hidden = Boolean(pressing) || !get(UNCLAIMED)
    write(parts.remark, parts.claim.hidden ? pressing : "Your last class reached its time limit, and has ended.")
    parts.remark.parentElement.hidden = !parts.remark.textContent
    parts.dismiss.hidden = !hosted.remark || Boolean(line?.away)
    parts.here.hidden = !isApart || Boolean(hosted.remark)
  }
}

function pollPart(root) {
  const box = element(`<div class="od-live-projected"><div class="od-live-shown" tabindex="0" data-is="shown"></div>
    <footer><span><b data-answered></b> <span data-is="count"></span></span>
    <button class="od-button" data-look="primary" data-is="answer">Reveal</button>
    <button class="od-button" data-is="votes" title="Show the votes, and not which is right">Votes only</button>
    <button class="od-button" data-is="arrivals">Watch them arrive</button>
    <button class="od-button" data-is="why"></button>
    <button class="od-button" data-is="again">Ask again</button></footer></div>`)
  const parts = partsOf(box)
  let poll, redraw
  let explained = null
  root.append(box)
  const tell = message => once(() => command({ poll: poll.id, round: poll.round, ...message }))
  for (const shown of ["arrivals", "votes", "answer"]) parts[shown].onclick = tell({ do: "reveal", shown })
  parts.again.onclick = tell({ do: "ask again" })
  parts.why.onclick = () => ((explained = explained === poll.round ? null : poll.round), redraw())

  return function draw(data) {
    redraw = () => draw(data)
    const views = hosted.line?.views ?? {}
    poll = views.poll?.id === data.poll ? views.poll : null
    const { shown, answered, round, picture, why } = poll ?? {}
    const isExplained = Boolean(why) && explained === round
    const options = `<ul>${data.options.map(option => `<li>${option}</li>`).join("")}</ul>`
    fill(parts.shown, isExplained ? why : shown ? picture : data.options.length ? options : "")
    box.dataset.shown = shown ?? ""
    box.lastElementChild.style.visibility = poll ? "" : "hidden"
    write(box.querySelector("[data-answered]"), answered ?? "")
    if (poll) write(parts.count, `of ${Math.max(answered, views.room.joined)}${round > 1 ? `, round ${round}` : " answered"}`)
    parts.answer.hidden = shown === "answer"
    for (const way of ["arrivals", "votes"]) parts[way].hidden = Boolean(shown) || !data.ways.includes(way)
    parts.why.hidden = !why
    write(parts.why, isExplained ? "Results" : "Explain")
    parts.again.hidden = data.ways.includes("arrivals") && shown !== "answer"
    parts.again.disabled = !answered && !shown
  }
}

const drawn = new WeakMap()

export function draw(root, data, store) {
  if (data.part === "bar") {
    const at = place => [place?.lesson, place?.step, place?.screen].join()
    if (at(data.place) !== at(hosted.place)) closeSheet()
    showPlace(data.place ?? null)
  }
  startHosting(store)
  if (!drawn.has(root)) {
    const part = { update: (data.part === "bar" ? barPart : pollPart)(root) }
    part.painter = () => (root.isConnected ? part.update(part.data) : hosted.painters.delete(part.painter))
    drawn.set(root, part)
  }
  const part = Object.assign(drawn.get(root), { data })
  hosted.painters.add(part.painter)
  part.update(data)
}
