// What the instructor lays over a slide: how to join, the pace, where students are, and the end.

const CLOSE = `<button class="od-button" data-is="close">Close</button>`
let sheet = null

function closeSheet() {
  sheet?.close()
}

// It is not modal, so the bar below it still works. `start` gives a function that redraws it.
function openSheet(label, markup, start) {
  closeSheet()
  const dialog = element(`<dialog class="od-live-sheet" aria-label="${label}">${markup}</dialog>`)
  const parts = partsOf(dialog)
  const redraw = start(parts)
  const painter = () => (hosted.line ? redraw?.(hosted.line.views) : redraw && dialog.close())
  parts.close.onclick = () => dialog.close()
  dialog.onkeydown = ({ key }) => key === "Escape" && dialog.close()
  dialog.onclose = () => (hosted.painters.delete(painter), dialog.remove())
  hosted.painters.add(painter)
  document.querySelector(".stApp").append(dialog)
  ;(sheet = dialog).show()
  painter()
}

function invitationSheet() {
  const markup = `<div class="od-live-invitation"><img data-is="picture" alt="QR code for joining" hidden>
    <div><h2>Join the class</h2><p>Scan the square, or go to</p><p class="od-live-address" data-is="address"></p>
    <p>and type</p><p class="od-live-code" data-is="code"></p><p data-is="joined"></p>
    <p class="od-complaint" data-is="note"></p>${CLOSE}</div></div>`
  openSheet("Join the class", markup, parts => ({ invitation, room }) => {
    if (invitation && parts.picture.src !== invitation.picture) Object.assign(parts.picture, { src: invitation.picture, hidden: false })
    for (const name of ["address", "code", "note"]) write(parts[name], invitation?.[name] ?? "")
    write(parts.joined, room ? `${room.joined} joined` : "")
  })
}

// `slide` has the lesson on screen and its steps, unless this is the workbench.
function paceSheet(slide) {
  const markup = `<h2>Let students work at their own pace</h2><p>They can open only the steps that you check.</p>
    <div class="od-live-steps" role="group" aria-label="Steps" data-is="steps"></div>
    <footer><button class="od-button" data-look="primary" data-is="start">Start</button>
    <button class="od-button" data-look="tertiary" data-is="all">Check all</button>${CLOSE}</footer>`
  openSheet("Own pace", markup, parts => {
    const { lesson, steps } = hosted.line.views.room
    for (const [value, label] of slide.steps) {
      const row = element(`<label><input type="checkbox"><span></span></label>`)
      const checked = lesson === slide.place.lesson ? steps.includes(value) : value === slide.place.step
      Object.assign(row.firstChild, { value, checked })
      write(row.lastChild, label)
      parts.steps.append(row)
    }
    const boxes = [...parts.steps.querySelectorAll("input")]
    parts.all.onclick = () => boxes.forEach(box => (box.checked = true))
    parts.start.onclick = async () => {
      const chosen = boxes.filter(box => box.checked).map(box => box.value)
      if (await command({ do: "own pace", lesson: slide.place.lesson, steps: chosen })) boardSheet(slide)
    }
    return () => {}
  })
}

function boardSheet(slide) {
  const markup = `<h2>Where everyone is</h2><div class="od-live-board" tabindex="0"><table><thead><tr><th scope="col">Step</th>
    <th scope="col">Here now</th><th scope="col">Stuck</th><th scope="col">Done</th></tr></thead><tbody data-is="rows"></tbody></table></div>
    <p>Stuck means that a latest try is wrong. To see why, go to that question and reveal it.</p>
    <footer><button class="od-button" data-look="primary" data-is="follow">Have everyone follow me</button>
    <button class="od-button" data-is="steps">Change the steps</button>${CLOSE}</footer>`
  openSheet("Where everyone is", markup, parts => {
    parts.follow.onclick = () => (command({ do: "follow" }), closeSheet())
    parts.steps.onclick = () => paceSheet(slide)
    parts.steps.hidden = !slide.steps
    return ({ board, room }) => {
      const rows = board.map(counts => {
        const row = element(`<tr><th scope="row"></th><td data-count="here"></td><td data-count="stuck"></td><td data-count="done"></td></tr>`)
        write(row.firstChild, counts.label)
        for (const cell of row.querySelectorAll("td")) {
          write(cell, counts[cell.dataset.count])
          cell.style.setProperty("--share", counts[cell.dataset.count] / (room.joined || 1))
        }
        return row
      })
      parts.rows.replaceChildren(...rows)
    }
  })
}

function endedSheet(summary) {
  const markup = `<h2>The class has ended</h2><p>The room is gone from the server. Its summary is in your downloads.</p>
    <footer><button class="od-button" data-is="again">Download it again</button>${CLOSE}</footer>`
  openSheet("The class has ended", markup, parts => void (parts.again.onclick = () => saveSummary(summary)))
}

function endSheet() {
  const markup = `<h2>End the class?</h2><p data-is="about"></p>
    <footer><button class="od-button" data-look="primary" data-is="end">End and download the summary</button>
    <button class="od-button" data-is="summary">Download it and go on</button>
    <button class="od-button" data-is="forget">End without a summary</button>${CLOSE}</footer>`
  openSheet("End the class", markup, parts => {
    const download = async () => {
      const summary = (await command({ do: "summary" }))?.summary
      if (summary) saveSummary(summary)
      return summary
    }
    parts.summary.onclick = download
    parts.forget.onclick = forgetClass
    parts.end.onclick = async () => {
      const summary = await download()
      if (!summary) return
      await command({ do: "end" })
      forgetClass()
      remark("")
      endedSheet(summary)
    }
    return () => {
      const { isOpen } = hosted.line
      const usual = "The summary has counts, and no names. Students keep their own work."
      write(parts.about, isOpen ? usual : "The room cannot be reached. Wait for it if you want its summary.")
      parts.end.disabled = parts.summary.disabled = !isOpen
      parts.forget.hidden = isOpen
    }
  })
}
