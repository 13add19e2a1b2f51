// The bytes of kept files: in IndexedDB, or in sessionStorage for those that end with the tab.

const RECORD = /^oddsmith\.(kept|tab)\.1\.files\/(\w+)$/
// Leaves room in sessionStorage for the tab's choices. Larger files last until a reload.
const MOST_TAB_BYTES = 2_000_000
const inMemory = new Map()
const sending = new Map()

const fileAddress = id => new URL(`_oddsmith/files/${id}`, home)
const recordKeys = () => [...everything().keys()].filter(key => RECORD.test(key))

function inDatabase(mode, action) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("oddsmith", 1)
    opening.onupgradeneeded = () => opening.result.createObjectStore("files")
    opening.onerror = () => reject(opening.error)
    opening.onsuccess = () => resolve(opening.result)
  }).then(database =>
    new Promise((resolve, reject) => {
      const transaction = database.transaction("files", mode)
      const done = action(transaction.objectStore("files"))
      transaction.oncomplete = () => resolve(done.result)
      transaction.onabort = () => reject(transaction.error)
    }).finally(() => database.close()),
  )
}

async function keepInTab(id, bytes) {
  const held = keysIn("sessionStorage").filter(key => key.startsWith(BYTES))
  const used = held.reduce((sum, key) => sum + get(key).length, 0)
  if (used + bytes.byteLength > MOST_TAB_BYTES) throw new RangeError()
  const text = Array.from(new Uint8Array(bytes), byte => String.fromCharCode(byte)).join("")
  sessionStorage.setItem(BYTES + id, text)
}

// Gives whether they will outlast the page.
async function keepBytes(key, id, bytes) {
  inMemory.set(id, bytes)
  try {
    if (key.startsWith(TAB)) await keepInTab(id, bytes)
    else await inDatabase("readwrite", files => files.put(bytes, id))
  } catch {
    return false
  }
  return inMemory.delete(id)
}

async function bytesOf(id) {
  const text = get(BYTES + id)
  if (text !== null) return Uint8Array.from(text, character => character.charCodeAt(0))
  return inMemory.get(id) ?? inDatabase("readonly", files => files.get(id)).catch(() => null)
}

function amendRecord(id, change) {
  const key = recordKeys().find(key => key.endsWith(id))
  if (key) put(key, JSON.stringify({ ...getJson(key), ...change }))
  tell()
}

// If this fails, the server asks again.
function sendFile(id, given = null) {
  const send = async () => {
    const bytes = given ?? (await bytesOf(id))
    if (!bytes) return amendRecord(id, { state: "lost" })
    announce("Sending your file to the server…")
    await fetch(fileAddress(id), { method: "PUT", body: new Blob([bytes]) }).catch(() => null)
  }
  const finish = () => sending.delete(id) && !sending.size && announce("")
  if (!sending.has(id)) sending.set(id, send().finally(finish))
  return sending.get(id)
}

async function fetchFile(id) {
  const reply = await fetch(fileAddress(id))
  if (!reply.ok) throw new Error(reply.statusText)
  return reply.blob()
}

const releaseOnServer = id => fetch(fileAddress(id), { method: "DELETE", keepalive: true }).catch(() => null)

// The bytes go with a record that the server removes, and come with one that it restores.
async function followRecord(key, text) {
  const id = key.match(RECORD)?.[2]
  if (!id) return
  if (text === null) {
    inMemory.delete(id)
    put(BYTES + id, null)
    await inDatabase("readwrite", files => files.delete(id)).catch(() => null)
  } else if (get(key) === null) {
    announce("Storing your files…")
    const bytes = await fetchFile(id).then(file => file.arrayBuffer(), () => null)
    if (!bytes) amendRecord(id, { state: "lost" })
    else if (!(await keepBytes(key, id, bytes))) amendRecord(id, { is_stored: false })
    announce("")
  }
}

async function clearEverything() {
  for (const key of recordKeys()) releaseOnServer(key.match(RECORD)[2])
  clearStorage("localStorage", "sessionStorage")
  attempt(() => (localStorage.setItem(CLEARED, "1"), localStorage.removeItem(CLEARED)))
  await inDatabase("readwrite", files => files.clear()).catch(() => null)
}
