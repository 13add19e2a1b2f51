// A poll on a phone. An answer is saved as the student's own work before the server hears of it.

const FIELDS = {
  choice: `<div role="radiogroup" aria-label="Your answer" class="od-live-options"></div>`,
  number: `<label>Your answer<input class="od-box" type="text" autocomplete="off" autocapitalize="off"></label>`,
  pick: `<label class="od-live-control">Your threshold <output>0.5</output>
    <input type="range" aria-label="Your threshold" min="0" max="1" step="0.01" value="0.5"></label>`,
}

// `ledger` lists the entries that this round has saved. Gives a function to call with the reply.
function saveAnswer(text, where, ledger) {
  const saved = () => (getJson(ledger) ?? []).filter(get)
  const last = latestTry({ prefix: WORK, where })
  if (last?.text !== text || last.basis !== where.basis) {
    const entry = { id: randomId(6), at: timeAfter(last?.at), kind: "answer", text, ...where }
    put(WORK + entry.id, JSON.stringify(entry))
    put(ledger, JSON.stringify([...saved(), WORK + entry.id]))
  }
  // Neither what is no answer nor a change of mind before any verdict counts as a try.
  return ({ isUnreadable, refusal }) => {
    const unread = saved().filter(key => getJson(key).text === text)
    for (const key of isUnreadable ? unread : refusal ? [] : saved().slice(0, -1)) put(key, null)
  }
}

// Gives a function that shows what the room has counted for this student.
function answerForm(root, form, valueOf, vote) {
  const box = element(`<form><fieldset>${FIELDS[form.kind] ?? ""}
    <button class="od-button" data-look="primary"></button></fieldset></form>`)
  const fields = box.firstElementChild
  for (const [index, [value, markup]] of (form.options ?? []).entries()) {
    const option = element(`<label><input type="radio" name="option"><b>${String.fromCharCode(65 + index)}.</b><span></span></label>`)
    option.firstChild.value = value
    fill(option.lastChild, markup)
    fields.firstElementChild.append(option)
  }
  const [button, input] = ["button", "input"].map(name => box.querySelector(name))
  const chosen = () => (form.kind === "choice" ? box.querySelector(":checked")?.value : input?.value.trim()) ?? ""
  const echo = () => box.querySelector("output")?.replaceChildren(input.value)
  if (form.kind === "number") input.maxLength = form.longest
  box.oninput = () => (echo(), vote.edited())
  box.onsubmit = async event => {
    event.preventDefault()
    const text = form.control ? String(valueOf(form.control)) : chosen()
    if (input && !text) return vote.say(form.kind === "choice" ? "Pick one of the options." : "Type one number.")
    const settle = form.where && saveAnswer(text, form.where, vote.ledger)
    const reply = await vote.send(text)
    if (reply) settle?.(reply)
  }
  root.append(box)
  let counted
  return ({ mine, shown }) => {
    fields.disabled = Boolean(shown)
    button.hidden = Boolean(shown) || Boolean(mine && form.kind === "draw")
    write(button, mine ? "Change my answer" : (form.button ?? (form.control ? "Send this setting" : "Send my answer")))
    if (input && mine && (mine.entry !== counted || shown)) {
      if (form.kind === "choice") box.elements.option.value = mine.entry
      else if (document.activeElement !== input || shown) input.value = mine.entry
      echo()
    }
    counted = mine?.entry
    return Boolean(input && chosen()) && chosen() !== mine?.entry
  }
}

function standing({ mine, shown, form }, isEdited) {
  if (!mine && shown) return isEdited ? "Voting closed before this was sent." : "Voting has closed."
  if (!mine) return isEdited ? "Not sent yet." : ""
  if (shown === "answer") return form.kind === "control" ? `You sent ${mine.entry}.` : ""
  if (isEdited) return "Your earlier answer counts until you send this one."
  const sent = ["control", "pick"].includes(form.kind) ? `Sent: ${mine.entry}.` : "Sent."
  if (shown) return `${sent} Voting has closed.`
  return form.kind === "draw" ? sent : `${sent} You can change it until the results are shown.`
}

function pollPart(root, code, first, valueOf, ask) {
  const { form, id, round } = first
  const box = element(`<section class="od-live-poll" aria-label="Question"><p class="od-live-round" data-is="round"></p>
    <div class="od-live-ask" data-is="ask"></div><div data-is="form"></div>
    <p role="status" data-is="status"></p><p data-is="own"></p>
    <details data-is="help"><summary>Hint</summary><div data-is="hint"></div></details>
    <div aria-live="polite" data-is="verdict"></div><div data-is="picture"></div><div data-is="why"></div></section>`)
  const parts = partsOf(box)
  let view = first
  let isOpen = true
  let sending = 0
  let remark = ""
  // The verdict on code that was checked after the reveal.
  let late = null
  const vote = {
    ledger: `${votesIn(code)}${id}.${round}`,
    say: text => ((remark = text), draw()),
    edited: () => vote.say(""),
    async send(entry) {
      sending++
      vote.say("")
      const reply = await ask({ do: "vote", poll: id, round, entry }, `vote ${id}`)
      sending--
      late = reply?.late ?? late
      vote.say(reply?.late ? "Voting has closed, so this check is only for you." : (reply?.refusal ?? ""))
      return reply
    },
  }
  const update = form.kind === "task" ? taskForm(parts.form, form, ask, vote) : answerForm(parts.form, form, valueOf, vote)

  function draw() {
    const mine = late ?? view.mine
    const waiting = isOpen ? "Sending…" : "It will be sent when the connection is back."
    const isEdited = update({ ...view, mine })
    const unsaved = mine && form.where && unstored.size ? " This browser will not store it as your own work." : ""
    write(parts.status, sending ? waiting : remark || standing(view, isEdited) + unsaved)
    write(parts.own, mine?.own ?? "")
    parts.help.hidden = !form.hint || Boolean(view.shown)
    parts.verdict.dataset.verdict = mine?.outcome ?? ""
    if (form.kind === "task" && mine?.outcome) parts.verdict.dataset.rVerdict = mine.outcome
    fill(parts.verdict, mine?.verdict)
    fill(parts.picture, mine?.picture ?? view.picture)
    fill(parts.why, view.why)
  }

  write(parts.round, round > 1 ? `Round ${round}. Please answer again.` : "")
  fill(parts.ask, form.ask)
  fill(parts.hint, form.hint)
  root.replaceChildren(box)
  return (next, isNowOpen) => {
    const isRevealed = next.shown !== view.shown
    if (isRevealed) remark = ""
    ;[view, isOpen] = [next, isNowOpen]
    draw()
    if (isRevealed) parts.verdict.scrollIntoView({ block: "center" })
  }
}

function phonePoll(root, code, valueOf, ask) {
  let shown = null
  return {
    show(view, isOpen) {
      const name = view && `${view.id}/${view.round}`
      if (name !== (shown?.name ?? null)) shown = view ? { name, update: pollPart(root, code, view, valueOf, ask) } : null
      if (shown) shown.update(view, isOpen)
      else root.replaceChildren()
    },
  }
}
