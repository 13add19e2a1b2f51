// A question's box and its Check button. A try is stored before the server hears of it.

function latestTry({ prefix, where }) {
  const stored = [...everything()].filter(([key]) => key.startsWith(prefix))
  const entries = stored.map(([key]) => getJson(key))
  const isOurs = entry => ["lesson", "step", "question"].every(name => entry?.[name] === where[name])
  return entries.filter(isOurs).sort((one, other) => (one.at < other.at ? -1 : 1)).at(-1)
}

function answerPart(root, first) {
  const form = element(`<form class="od-answer">
    <label>Your answer<input class="od-box" type="text" aria-label="Your answer" autocomplete="off"></label>
    <button class="od-button" data-look="primary"></button>
    <small role="status"></small></form>`)
  const [box, button, status] = form.querySelectorAll("input, button, small")
  const mine = new Set()
  let data = first
  let shownTry
  root.append(form)
  box.maxLength = data.longest
  // An option's text is Markdown, so Streamlit draws the options, just above.
  if (data.options) box.parentElement.remove()
  const entered = () => {
    if (!data.options) return box.value.trim()
    const radios = [...root.closest('[class*="st-key-question-"]').querySelectorAll("[type=radio]")]
    return data.options[radios.findIndex(radio => radio.checked)] ?? ""
  }

  // A presenter's guesses and the like are not kept as anyone's work.
  const report = isStored => (data.prefix === WORK ? sayIfSaved(status, isStored) : (status.textContent = ""))

  box.oninput = () => report(put(data.draft, JSON.stringify(box.value)))
  form.onsubmit = event => {
    event.preventDefault()
    const text = entered()
    if (!text) return (status.textContent = data.options ? "Pick one of the options." : "Type one number.")
    const last = latestTry(data)
    // So a double click is one try.
    if (last?.text === text && last.basis === data.where.basis) return
    const entry = { id: randomId(6), at: timeAfter(last?.at), kind: "answer", text, ...data.where }
    mine.add(entry.id)
    put(data.draft, null)
    report(put(data.prefix + entry.id, JSON.stringify(entry)))
    if (!isConnected()) status.append(" It will be checked when the connection is back.")
    tell()
  }

  return next => {
    data = next
    button.textContent = data.label
    const { id, text } = data.last
    if (id !== shownTry && !mine.has(id)) box.value = getJson(data.draft) ?? text
    if (id !== shownTry && mine.has(id)) report(!unstored.has(data.prefix + id))
    shownTry = id
    if (data.wasUnreadable) status.textContent = ""
  }
}
