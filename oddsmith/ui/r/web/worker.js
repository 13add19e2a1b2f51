// Runs in R's worker before webR does. `status` is the server's.
{
  // No policy covers what the browser stores for the site, so the ways to it are taken away.
  const remove = (owner, ...names) => {
    for (; owner; owner = Object.getPrototypeOf(owner)) for (const name of names) delete owner[name]
  }
  const fileSystems = Object.getOwnPropertyNames(self).filter(name => /^webkit.*FileSystem/.test(name))
  remove(self, "indexedDB", "caches", "BroadcastChannel", "Notification", "Worker", ...fileSystems)
  remove(navigator, "storage", "storageBuckets", "locks", "serviceWorker")
  // webR reads this name as it starts.
  self.Worker = undefined

  const post = self.postMessage.bind(self)
  let text, plots
  addEventListener("message", ({ data: { folder, files } }) => {
    if (files) Module.FS.mkdirTree(folder)
    for (const [name, bytes] of files ?? []) Module.FS.writeFile(`${folder}/${name}`, bytes)
    // Each request from the page starts the count again.
    text = { stdout: "", stderr: "" }
    plots = 0
  })

  // Cutting output here means that even an endless flood of it leaves the page free to stop R.
  const showLine = (stream, line) => {
    const room = status.mostCharacters - text[stream].length
    if (room <= 0) return
    const kept = `${line.slice(0, room)}\n`
    text[stream] += kept
    post({ shown: { stream, text: kept } })
    if (kept.length >= room) post({ shown: { cut: stream } })
  }
  self.postMessage = (message, transfer) => {
    if (message.type in text) showLine(message.type, message.data)
    else if (["resolve", "request", "response"].includes(message.type)) post(message, transfer)
    else if (message.data?.type === "close") post({ hasCrashed: true })
  }
  addEventListener("unhandledrejection", () => post({ hasCrashed: true }))

  // The rest are for oddsmith/r/browser.
  self.printed = () => text.stdout + text.stderr

  self.showPlot = page => {
    if (++plots > status.mostPlots) return plots > status.mostPlots + 1 || post({ shown: { cut: "plots" } })
    const plot = Module.webr.canvas[page].offscreen.transferToImageBitmap()
    post({ shown: { plot } }, [plot])
  }

  let collator
  self.englishOrder = codePoints => {
    collator ??= new Intl.Collator("en")
    const texts = codePoints.map(points => points.map(point => String.fromCodePoint(point)).join(""))
    return texts.map((_, index) => index + 1).sort((one, other) => collator.compare(texts[one - 1], texts[other - 1]))
  }
}
