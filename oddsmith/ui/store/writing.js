// A box for code, notes or a name. Each keystroke is stored as a new version of the text.

function writingPart(root, first) {
  const tag = first.rows ? "<textarea class='od-box'></textarea>" : "<input class='od-box' type='text'>"
  const field = element(`<div class="od-writing"><label><span></span>${tag}</label><small role="status"></small></div>`)
  const [label, box, status] = field.querySelectorAll("span, .od-box, small")
  let versions = []
  // The last two versions typed here.
  let previous = null
  let latest = null
  root.append(field)
  label.textContent = first.label
  field.dataset.kind = first.where.kind
  Object.assign(box, { maxLength: first.longest, autocomplete: first.autocomplete ?? "off" })
  if (first.rows) box.rows = first.rows
  if (first.where.kind === "code") Object.assign(box, { spellcheck: false, autocapitalize: "off" })

  box.oninput = () => {
    // A version that never left the browser is in no saved file, so nothing need name it.
    if (previous && !previous.wasTold) versions = versions.filter(id => id !== previous.id)
    previous = latest && { ...latest, wasTold: sync.told.has(WORK + latest.id) }
    latest = { id: randomId(6), at: timeAfter(latest?.at) }
    const entry = { ...latest, ...first.where, text: box.value.toWellFormed?.() ?? box.value, replaces: versions }
    const isStored = put(WORK + latest.id, JSON.stringify(entry))
    // If the browser is full, the last version that it took is all that a reload would find.
    for (const id of versions) if (isStored ? get(WORK + id) : unstored.has(WORK + id)) put(WORK + id, null)
    versions = [...versions, latest.id]
    sayIfSaved(status, isStored)
    tellSoon()
  }
  box.onblur = () => tell()

  return data => {
    // Until the server has heard the latest keystroke, its text is older than the box's.
    if (latest && !data.versions.includes(latest.id)) return
    versions = data.versions
    if (box.value !== data.text) box.value = data.text
    if (data.text && !latest) sayIfSaved(status, !unstored.size)
  }
}
