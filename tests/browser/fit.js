// What is wrong with the projected screen: anything that scrolls, is cut off, overlaps or is tiny.
smallestType => {
  const faults = new Set()
  const parentOf = node => node.parentElement ?? node.getRootNode().host
  const name = node => `“${node.textContent.trim().slice(0, 40)}”`
  const isWithin = (inner, outer, slack) =>
    inner.left > outer.left - slack && inner.right < outer.right + slack &&
    inner.top > outer.top - slack && inner.bottom < outer.bottom + slack
  // For screen readers alone, or made to give way: a menu's label, and the arrows' by the threshold.
  const UNSEEN = "style, script, select, .unseen, .katex-mathml, .sides, .cm-announced"
  const texts = []

  function visit(node) {
    if (node.nodeType === Node.TEXT_NODE && node.textContent.trim()) texts.push(node)
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches(UNSEEN)) return
    const style = getComputedStyle(node)
    const { width, height } = node.getBoundingClientRect()
    const isSquashed = style.overflowX !== "visible" && Math.min(width, height) <= 1
    if (style.display === "none" || style.visibility === "hidden" || style.opacity === "0" || isSquashed) return
    const scrolls = (overflow, extra) => ["auto", "scroll"].includes(overflow) && extra > 1
    if (scrolls(style.overflowY, node.scrollHeight - node.clientHeight))
      faults.add(`${name(node)} scrolls down by ${node.scrollHeight - node.clientHeight}`)
    if (scrolls(style.overflowX, node.scrollWidth - node.clientWidth))
      faults.add(`${name(node)} scrolls sideways by ${node.scrollWidth - node.clientWidth}`)
    for (const child of (node.shadowRoot ?? node).childNodes) visit(child)
  }
  visit(document.querySelector(".stMain"))

  const lines = []
  for (const text of texts) {
    const range = document.createRange()
    range.selectNodeContents(text)
    const holder = parentOf(text)
    const scale = holder.getScreenCTM ? Math.hypot(holder.getScreenCTM().a, holder.getScreenCTM().b) : 1
    const size = parseFloat(getComputedStyle(holder).fontSize) * scale
    if (size < smallestType && !holder.closest(".katex, tspan")) faults.add(`${name(text)} is ${size.toFixed(1)} px`)
    for (const { left, right, top, bottom, width, height } of range.getClientRects()) {
      if (width < 2) continue
      // A line's box is taller than its letters.
      const margin = Math.min(height, size * 1.4) / 4
      const box = { left, right, top: top + margin, bottom: bottom - margin }
      // The threshold's handle slides over the axis.
      if (!holder.closest(".katex, .handle")) lines.push({ text, box })
      if (!isWithin(box, new DOMRect(0, 0, innerWidth, innerHeight), 1)) faults.add(`${name(text)} is off the screen`)
      for (let around = holder; !around.matches(".st-key-slide, .stMain"); around = parentOf(around)) {
        // A chart is enlarged beyond the box that Plotly measures, up to the one around that.
        const clips = getComputedStyle(around).overflowX !== "visible" && !around.matches(".stPlotlyChart")
        if (clips && !isWithin(box, around.getBoundingClientRect(), 2)) faults.add(`${name(text)} is cut off`)
      }
    }
  }
  for (const [index, one] of lines.entries())
    for (const other of lines.slice(0, index)) {
      const shared = (from, to) => Math.min(one.box[to], other.box[to]) - Math.max(one.box[from], other.box[from])
      if (one.text !== other.text && shared("left", "right") > 2 && shared("top", "bottom") > 2)
        faults.add(`${name(one.text)} overlaps ${name(other.text)}`)
    }
  return [...faults]
}
