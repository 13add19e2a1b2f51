// Takes a chart away as a picture, or a table for a word processor. Plotly saves its own charts.

const PICTURE_SCALE = 3
const PICTURE_MARGIN = 14
// A picture is for paper, whatever the theme on screen. The page's own font is out of its reach.
const PAPER = `color-scheme: light; color: #1b2428; font: 15px var(--st-font); --st-font: Arial, sans-serif;
  --st-text-color: #1b2428; --st-background-color: #fff; --st-primary-color: #0b6e66; --st-border-color: #b9c3c2;`

function startTakeaways() {
  addEventListener("click", event => {
    const [button] = event.composedPath()
    if (button.matches?.("[data-save]")) saveChart(button.parentElement, button.dataset.save)
    if (button.matches?.(".od-copy button")) copyTable(button.parentElement)
  })
}

// A copy of the chart, inside empty copies of the elements whose styles it inherits.
function standingAlone(chart) {
  let copy = chart.cloneNode(true)
  copy.querySelector("[data-save]").remove()
  // Safari leaves out a picture within a picture.
  for (const image of copy.querySelectorAll("img")) {
    const drawing = new DOMParser().parseFromString(atob(image.src.split(",")[1]), "image/svg+xml").documentElement
    drawing.setAttribute("style", "position: absolute; width: 100%; height: 100%")
    image.replaceWith(drawing)
  }
  copy.style.cssText += `width: ${chart.offsetWidth}px; height: ${chart.offsetHeight}px; margin: 0; justify-self: start;`
  for (let inner = chart; !inner.matches(".od-parts, .panel"); inner = inner.parentElement) {
    const outer = inner.parentElement.cloneNode()
    outer.style.cssText += `display: block; width: ${inner.parentElement.offsetWidth}px; padding: 0; border: 0;`
    outer.append(copy)
    copy = outer
  }
  return copy
}

async function saveChart(chart, name) {
  const page = document.createElement("div")
  page.style.cssText = `${PAPER} padding: ${PICTURE_MARGIN}px`
  const sheets = [...chart.getRootNode().querySelectorAll("style")]
  const own = sheets.filter(sheet => sheet.textContent.includes(`.${chart.classList[0]} `))
  page.append(...own.map(sheet => sheet.cloneNode(true)), standingAlone(chart))
  const [width, height] = [chart.offsetWidth, chart.offsetHeight].map(size => size + 2 * PICTURE_MARGIN)
  const rem = getComputedStyle(document.documentElement).fontSize
  const image = new Image()
  image.src = `data:image/svg+xml,${encodeURIComponent(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width * PICTURE_SCALE}" height="${height * PICTURE_SCALE}"
      style="font-size: ${rem}; background: #fff"><foreignObject width="100%" height="100%">
      <div xmlns="http://www.w3.org/1999/xhtml" style="width: ${width}px; scale: ${PICTURE_SCALE}; transform-origin: 0 0">
      ${new XMLSerializer().serializeToString(page)}</div></foreignObject></svg>`,
  )}`
  await image.decode()
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height })
  canvas.getContext("2d").drawImage(image, 0, 0)
  Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download: `${name}.png` }).click()
}

// Word ignores style sheets, so each cell carries its own rules: above and below, as journals like.
function copyTable(controls) {
  const shown = controls.parentElement.querySelector("table")
  const table = document.createElement("table")
  table.setAttribute("style", "border-collapse: collapse")
  for (const row of shown.rows) {
    const line = table.insertRow()
    const isHead = row.rowIndex === 0
    const isRuled = isHead || row.rowIndex === shown.rows.length - 1
    const rules = `${isHead ? "border-top: 1pt solid #000;" : ""}${isRuled ? "border-bottom: 1pt solid #000;" : ""}`
    for (const { textContent, cellIndex } of row.cells) {
      const cell = Object.assign(document.createElement(isHead ? "th" : "td"), { textContent })
      cell.setAttribute("style", `padding: 2pt 8pt; text-align: ${cellIndex ? "right" : "left"}; ${rules}`)
      line.append(cell)
    }
  }
  const note = document.createElement("p")
  note.textContent = controls.parentElement.querySelector(".od-caption")?.textContent ?? ""
  const lines = [...table.rows].map(row => [...row.cells].map(cell => cell.textContent).join("\t"))
  const isCopied = copyAs({ "text/html": table.outerHTML + note.outerHTML, "text/plain": lines.join("\n") })
  controls.querySelector("button").focus()
  controls.querySelector("[role=status]").textContent = isCopied
    ? "Copied. Paste it into your document."
    : "Select the table and copy it yourself."
}

// `formats` has a text for each media type. Unlike navigator.clipboard, this works on plain http.
function copyAs(formats) {
  const fill = event => {
    for (const [type, text] of Object.entries(formats)) event.clipboardData.setData(type, text)
    event.preventDefault()
  }
  // Safari copies only when something is selected, and a dialog makes all around it inert.
  const holder = Object.assign(document.createElement("span"), { textContent: ".", style: "position: fixed; opacity: 0" })
  ;(document.querySelector("dialog[open]") ?? document.body).append(holder)
  getSelection().selectAllChildren(holder)
  addEventListener("copy", fill)
  const isCopied = document.execCommand("copy")
  removeEventListener("copy", fill)
  holder.remove()
  return isCopied
}
