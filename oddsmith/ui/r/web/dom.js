export { element } from "./element.js"

// Sets a sentence in which `backticks` mark code.
export function write(holder, sentence) {
  const asCode = textContent => Object.assign(document.createElement("code"), { textContent })
  holder.replaceChildren(...sentence.split("`").map((text, index) => (index % 2 ? asCode(text) : text)))
  return holder
}

const href = new URL("console.css", import.meta.url)
export const styled = new Promise(resolve => {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href })
  document.head.append(Object.assign(link, { onload: resolve, onerror: resolve }))
})
