// Loads scripts while the student reads. Starting one can hold the page for a second, so each
// waits for a pause in their input.
function prefetch(names) {
  if (window.oddsmithPrefetch) return
  const QUIET_MS = 1200
  const folder = document.querySelector('script[type="module"][src]').src
  let busyUntil = 0
  const note = ({ type, buttons }) => {
    if (type !== "pointermove" || buttons) busyUntil = performance.now() + QUIET_MS
  }
  const listening = new AbortController()
  for (const type of ["pointerdown", "pointermove", "keydown"]) {
    addEventListener(type, note, { capture: true, signal: listening.signal })
  }
  const load = async () => {
    note({})
    for (const name of names) {
      // A browser never retries a failed import, so the file is fetched into its cache first.
      const address = new URL(name, folder)
      const reply = await fetch(address, { priority: "low" })
      if (!reply.ok) return
      await reply.blob()
      while (performance.now() < busyUntil) await new Promise(wake => setTimeout(wake, 100))
      await import(address)
    }
  }
  // Whatever is missed here is loaded when it is needed.
  window.oddsmithPrefetch = load().catch(() => {}).finally(() => listening.abort())
}
