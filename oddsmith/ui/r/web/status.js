// What the server has of R and the editor.

const ASKING_MS = 2000

export const root = new URL("../", import.meta.url)
export const home = new URL("../../", root)
export const pause = milliseconds => new Promise(wake => setTimeout(wake, milliseconds))

// An error whose message is a sentence for the student.
export class Trouble extends Error {}
export const NOT_LOADED = "R did not load. Check your connection, and try again."

let latest = null
let asking = null

function ask() {
  asking ??= fetch(new URL("status", root))
    .then(reply => reply.json())
    .then(status => (latest = status))
    .finally(() => (asking = null))
  return asking
}

// Waits while the server installs that piece. What it gives lacks the piece if the server does.
export async function statusWith(piece, onWaiting = () => {}) {
  if (latest?.[piece]) {
    // Packages come last, and are worth hearing of but not waiting for.
    if (latest.isInstalling) ask().catch(() => {})
    return latest
  }
  while (!(await ask())[piece] && latest.isInstalling) {
    onWaiting(latest.withoutR)
    await pause(ASKING_MS)
  }
  return latest
}
