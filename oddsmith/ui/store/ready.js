// The store and its users start in any order. A plain name could be taken by a heading's id.
function storeReady() {
  if (window[Symbol.for("oddsmith")]) return window[Symbol.for("oddsmith")]
  return new Promise(resolve => addEventListener("oddsmith", () => resolve(window[Symbol.for("oddsmith")])))
}
