// Takes files from the disk into the browser's storage, and on to the server.

function pickerPart(root, first) {
  const field = element(`<div class="od-picker"><label><span></span><span class="od-drop">
    <span class="od-button" aria-hidden="true">Upload</span><small aria-hidden="true"></small>
    <input type="file"></span></label><p class="od-complaint" role="alert"></p></div>`)
  const [label, limit, input, complaint] = field.querySelectorAll("label > :first-child, small, input, p")
  let data = first
  root.append(field)

  const take = async (file, at) => {
    const refuse = reason => complaint.append(`${file.name} ${reason} `)
    if (file.size > data.mostBytes) return refuse(`is over the limit of ${data.limit}.`)
    const bytes = await file.arrayBuffer().catch(() => null)
    if (!bytes) return refuse("could not be opened. Pick a file, not a folder.")
    const { records, pick, name: use } = data
    const id = randomId(16)
    const sent = sendFile(id, bytes)
    const is_stored = await keepBytes(records, id, bytes)
    put(records + id, JSON.stringify({ id, name: file.name, size: file.size, at, use, is_stored }))
    if (at === field.dataset.at) put(pick, JSON.stringify(id))
    await sent
  }

  // The input covers the whole area, so it takes dropped files too.
  input.onchange = async () => {
    const files = [...input.files]
    if (!files.length) return
    // So that the same file, once mended, can be picked again.
    input.value = ""
    complaint.textContent = ""
    field.dataset.at = timeAfter(field.dataset.at)
    await Promise.all(files.map(file => take(file, field.dataset.at)))
    tell()
  }

  return next => {
    data = next
    label.textContent = data.label
    limit.textContent = `or drop ${data.several ? "files" : "a file"} here, up to ${data.limit}`
    input.multiple = data.several
  }
}
