// A button that the server answers with any of: a file to download, a link to share, a note.

const MOST_FETCHES = 3

async function saveDownload({ id, name }) {
  const href = URL.createObjectURL(await fetchFile(id))
  releaseOnServer(id)
  Object.assign(document.createElement("a"), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

// Gives the note to show.
async function press(button) {
  // A box sends what was typed when it loses the focus, which a tap does not always take.
  await new Promise(wake => setTimeout(wake))
  const invalid = document.querySelector('.stMain input[aria-invalid="true"]')
  if (invalid) return `Correct “${invalid.ariaLabel}” first.`
  for (let fetches = 0; fetches < MOST_FETCHES; fetches++) {
    const reply = await request({ button, address: location.origin + location.pathname })
    if (reply.share) showShared(reply.share)
    try {
      if (reply.download) await saveDownload(reply.download)
      return reply.note ?? ""
    } catch {
      // The server may have dropped the file, or stopped, since it replied.
    }
  }
  return "The file did not arrive. Check your connection, and try again."
}

function buttonPart(root, { name }) {
  const field = element(`<div><button class="od-button" type="button"></button><p class="od-complaint" role="alert"></p></div>`)
  const [button, note] = field.children
  root.append(field)
  button.onclick = async ({ detail }) => {
    if (button.ariaBusy === "true" || detail > 1) return
    button.focus()
    button.ariaBusy = true
    note.textContent = isConnected() ? "" : "This will be done when the connection is back."
    const text = await press(name)
    button.ariaBusy = false
    note.textContent = text
    // It was about the page as it stood.
    document.addEventListener("input", () => (note.textContent = ""), { once: true })
    if (text && !button.isConnected) announce(text, 6000)
  }
  return ({ label, look }) => {
    button.textContent = label
    button.dataset.look = look
  }
}

// Needs no server. The reload leaves nothing of the student on the page or in its session.
function clearPart(root, { label, done }) {
  const button = element(`<button class="od-button" type="button"></button>`)
  button.textContent = label
  button.onclick = async () => {
    await clearEverything()
    attempt(() => sessionStorage.setItem(done, "true"))
    setCookie(YEAR_SECONDS)
    location.reload()
  }
  root.append(button)
  return () => {}
}
