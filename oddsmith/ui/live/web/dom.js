// Small helpers for drawing. Markup is only ever ours, or the server's with its text escaped.

// The descendants that have a data-is, by that name.
function partsOf(root) {
  return Object.fromEntries([...root.querySelectorAll("[data-is]")].map(part => [part.dataset.is, part]))
}

// These two leave alone what has not changed, so a screen reader does not repeat it.
function write(part, text) {
  if (part.textContent !== String(text)) part.textContent = text
}

const markups = new WeakMap()
function fill(part, markup = "") {
  if (markups.get(part) !== markup) part.innerHTML = markup
  markups.set(part, markup)
}

const lessonAddress = (lesson, query) => new URL(`${lesson}?${new URLSearchParams(query)}`, home)

document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }))
