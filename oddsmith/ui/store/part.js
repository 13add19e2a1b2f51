export default async function ({ parentElement, data }) {
  const store = await storeReady()
  store.draw(parentElement, data)
}
