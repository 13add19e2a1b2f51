// Streamlit sends a component's script with every change of its data, so this only fetches it.
export default async function ({ parentElement, data }) {
  const store = await storeReady()
  const home = new URL("../../", document.querySelector('script[type="module"][src]').src)
  const { draw } = await import(new URL(`_oddsmith/live/${data.script}`, home))
  draw(parentElement, data, store)
}
