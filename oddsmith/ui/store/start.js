// Starts the store once for the page, and draws the parts that Python mounts.

// Each builds itself under a root, and gives a function that takes Python's latest data.
const PARTS = {
  letter: () => readLetter,
  answer: answerPart,
  writing: writingPart,
  picker: pickerPart,
  button: buttonPart,
  clear: clearPart,
  code: codePart,
  runner: runnerPart,
  tester: testerPart,
}
const drawn = new WeakMap()

function draw(root, data) {
  const name = `${data.part} ${data.name}`
  if (drawn.get(root)?.name !== name) {
    drawn.get(root)?.holder.remove()
    const holder = root.appendChild(document.createElement("div"))
    drawn.set(root, { name, holder, update: PARTS[data.part](holder, data) })
  }
  drawn.get(root).update(data)
}

function choose(key, value) {
  put(key, JSON.stringify(value))
  tell()
}

export default function ({ setTriggerValue }) {
  sync.send = setTriggerValue
  if (window[Symbol.for("oddsmith")]) return
  startTab()
  startSync()
  provideClipboard()
  keepMenusOpen()
  startTakeaways()
  startNotices()
  window[Symbol.for("oddsmith")] = { draw, choose, getJson, watchers }
  dispatchEvent(new Event("oddsmith"))
}
