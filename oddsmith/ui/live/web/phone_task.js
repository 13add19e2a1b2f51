// A coding task on a phone: the same editor as in the lesson, on the student's own saved code.

// The store's writing tells a Streamlit session of each change, and this page has none.
const sync = { told: new Map() }
const tellSoon = () => {}
const sayIfSaved = (status, isStored) => write(status, isStored ? "Saved in this browser." : "Not saved.")

// The room repeats its verdict after every reload, and the same code is saved as checked only once.
function saveCheck(check) {
  const gist = ({ basis, text }) => attempt(() => [basis, JSON.parse(text).digest, JSON.parse(text).right].join())
  const earlier = workEntries("check").filter(({ lesson, step }) => lesson === check.lesson && step === check.step)
  if (!earlier.map(gist).includes(gist(check))) put(WORK + check.id, JSON.stringify({ ...check, at: timeAfter(earlier.at(-1)?.at) }))
}

async function startEditor(root, { where }, ask, onCheck) {
  const entries = workEntries("code", "check").filter(({ lesson }) => lesson === where.lesson)
  const data = await ask({ do: "editor", entries })
  if (!data || !root.isConnected) return
  if (data.refusal) return write(root, data.refusal)
  const r = await import(new URL(`${data.modules}console.js`, home))
  write(root, data.note)
  const { text, longest, session } = data
  const shown = r.codeConsole(root, { text, longest, session, onChange: code => kept.write(code), onCheck })
  const kept = keptText(data, shown.savedStatus)
  kept.hear(data)
}

function taskForm(root, form, ask, vote) {
  const onCheck = async (code, report) => void (await vote.send({ code, report }))
  startEditor(root, form, ask, onCheck).catch(() => write(root, "R did not load. Please reload the page."))
  let saved = null
  return ({ mine }) => {
    if (mine?.check && mine.check.text !== saved) saveCheck(mine.check)
    saved = mine?.check?.text
    return false
  }
}
