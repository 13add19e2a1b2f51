// The store's script and those that use it start in any order.
function storeReady() {
  if (window.oddsmith) return window.oddsmith
  return new Promise(resolve => addEventListener("oddsmith", () => resolve(window.oddsmith)))
}
