// Only for our own markup. Whatever comes from R or a student reaches the page as text.
// The store's script and those of live classes are joined to this file, so it imports nothing.
export function element(markup) {
  const template = Object.assign(document.createElement("template"), { innerHTML: markup })
  return document.importNode(template.content.firstElementChild, true)
}
