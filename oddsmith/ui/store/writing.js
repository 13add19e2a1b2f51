// Code, notes or a name. Each keystroke is stored as a new version of the text.

function keptText({ prefix, where }, status) {
  let versions = []
  // The last two versions typed here.
  let previous = null
  let latest = null
  // What a presenter types is not kept as anyone's work.
  const report = isStored => prefix === WORK && sayIfSaved(status, isStored)

  const write = text => {
    // A version that never left the browser is in no saved file, so nothing need name it.
    if (previous && !previous.wasTold) versions = versions.filter(id => id !== previous.id)
    previous = latest && { ...latest, wasTold: sync.told.has(prefix + latest.id) }
    latest = { id: randomId(6), at: timeAfter(latest?.at) }
    const entry = { ...latest, ...where, text: text.toWellFormed?.() ?? text, replaces: versions }
    const isStored = put(prefix + latest.id, JSON.stringify(entry))
    // If the browser is full, the last version that it took is all that a reload would find.
    for (const id of versions) if (isStored ? get(prefix + id) : unstored.has(prefix + id)) put(prefix + id, null)
    versions = [...versions, latest.id]
    report(isStored)
    tellSoon()
  }

  // Gives the server's text, or null until it has heard the latest keystroke.
  const hear = data => {
    if (latest && !data.versions.includes(latest.id)) return null
    versions = data.versions
    if (data.text && !latest) report(!unstored.size)
    return data.text
  }
  return { write, hear }
}

function writingPart(root, first) {
  const tag = first.rows ? "<textarea class='od-box'></textarea>" : "<input class='od-box' type='text'>"
  const field = element(`<div class="od-writing"><label><span></span>${tag}</label><small role="status"></small></div>`)
  const [label, box, status] = field.querySelectorAll("span, .od-box, small")
  const kept = keptText(first, status)
  root.append(field)
  label.textContent = first.label
  field.dataset.kind = first.where.kind
  Object.assign(box, { maxLength: first.longest, autocomplete: first.autocomplete ?? "off" })
  if (first.rows) box.rows = first.rows
  if (first.where.kind === "code") Object.assign(box, { spellcheck: false, autocapitalize: "off" })
  box.oninput = () => kept.write(box.value)
  box.onblur = () => tell()

  return data => {
    const text = kept.hear(data)
    if (text !== null && box.value !== text) box.value = text
  }
}
