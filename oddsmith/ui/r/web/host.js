// The page's one R. It does one thing at a time, and each run starts from its session's own state.
//
// A session is { files, setup, earlier }: the data, the code that reads it, and a list of the code
// that came before. A file is { names, key } with an `address`, or with a `read()` for its bytes.

import { Crash, Process } from "./process.js"
import { NOT_LOADED, Trouble, home, statusWith } from "./status.js"

// Earlier code that has run for this long when Stop is pressed is what the student means to stop.
const SUSPECT_MS = 2000

// Tells what R is busy with before it can run anything, or "".
export const activity = Object.assign(new EventTarget(), { text: "" })
const announce = text => Object.assign(activity, { text }).dispatchEvent(new Event("change"))

let process = null
let queue = Promise.resolve()
let wanted = null
let replaying = null
// The bytes of the files in use, by key, so that R can start again without the server.
let held = new Map()
// Code that did not finish. It is not replayed until it has.
const endless = new Set()

function inTurn(work) {
  const done = queue.then(work).finally(() => announce(""))
  queue = done.catch(() => {})
  return done
}

async function bytesOf(file) {
  const content = file.address ? await fetch(new URL(file.address, home)) : new Response(await file.read())
  if (!content.ok) throw new Error(content.statusText)
  return new Uint8Array(await content.arrayBuffer())
}

async function fetchFiles(files) {
  const fetched = files.map(async file => [file.key, held.get(file.key) ?? (await bytesOf(file))])
  try {
    held = new Map(await Promise.all(fetched))
  } catch (error) {
    throw error instanceof Trouble ? error : new Trouble("The data did not reach R. Check your connection, and try again.")
  }
  return files.flatMap(({ names, key }) => names.map(name => [name, held.get(key)]))
}

async function replay(state, code, seconds) {
  const giveUp = () => process.end()
  const timer = seconds && setTimeout(giveUp, 1000 * seconds)
  replaying = seconds ? { since: performance.now(), giveUp } : null
  try {
    await process.call("replay", state, code)
    process.chain.splice(state, Infinity, code)
  } catch (error) {
    if (!seconds || !(error instanceof Crash)) throw error
    endless.add(code.trim())
  } finally {
    clearTimeout(timer)
    replaying = null
  }
}

// Gives the number of R's state for the session, or 0 if it is no longer wanted.
async function reach(session, isWanted) {
  const status = await statusWith("webr", announce).catch(() => Promise.reject(new Trouble(NOT_LOADED)))
  if (!status.webr) throw new Trouble(status.withoutR)
  const filesKey = JSON.stringify(session.files.map(({ names, key }) => [names, key]))
  while (isWanted()) {
    if (!process || process.isOver) {
      announce("Loading R…")
      process = new Process(status)
    }
    const hasFiles = process.chain[0] === filesKey
    const [files] = await Promise.all([hasFiles || fetchFiles(session.files), process.started])
    process.onShown = shown => shown.plot?.close()
    await process.offerPackages(status)
    if (!hasFiles) await process.begin(files).then(() => (process.chain = [filesKey]))
    const chain = [filesKey, session.setup, ...session.earlier.filter(code => !endless.has(code.trim()))]
    const state = chain.findIndex((code, index) => code !== process.chain[index])
    if (state < 0) return chain.length
    announce(state > 1 ? "Running the code from earlier questions…" : "Reading the data…")
    await replay(state, chain[state], state > 1 ? status.replaySeconds : 0)
  }
  return 0
}

// Gets R ready in the background. Gives the names that the session's code can use.
export function prepare(session) {
  wanted = session
  return inTurn(async () => {
    const state = await reach(session, () => wanted === session)
    return state ? (await process.call("names_at", state))[0] : ""
  })
}

async function runParts(session, parts, { way, width, onShown, signal }) {
  let state = await reach(session, () => !signal.aborted)
  signal.throwIfAborted()
  announce("")
  const running = process
  let result
  for (const [index, code] of parts.entries()) {
    const stop = () => {
      if (signal.reason === "stopped") endless.add(code.trim())
      running.end()
    }
    signal.addEventListener("abort", stop)
    running.onShown = shown => onShown(shown, index)
    onShown({ isStart: true }, index)
    const [error, line, advice, report, names] = await running
      .call("run", state, code, way, width)
      .finally(() => signal.removeEventListener("abort", stop))
    endless.delete(code.trim())
    result = { index, error, line, advice, report, names }
    if (error) break
    state = 0
  }
  return { ...result, leftOut: session.earlier.filter(code => endless.has(code.trim())) }
}

// Runs pieces of code one after another, up to the first that fails, and tells of the last one run.
// `way` is "run", "check" (with a report), "script" (as Rscript would) or "listing" (past errors).
// To stop it, abort `signal`, with the reason "stopped" if the student asked.
export function run(session, parts, settings) {
  const { signal } = settings
  wanted = session
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => {
      if (signal.reason === "stopped" && performance.now() - replaying?.since > SUSPECT_MS) replaying.giveUp()
      reject(signal.reason)
    })
    inTurn(() => runParts(session, parts, settings)).then(resolve, reject)
  })
}
