// Joins the modules in web/ to the store. They are fetched only by a page that mounts one of these.

function withReaders(session, { Trouble }) {
  const fromBrowser = async ({ key }) => (await bytesOf(key)) ?? Promise.reject(new Trouble("Your file is no longer in this browser. Upload it again."))
  const fromServer = async ({ key }) => {
    const { id } = (await request({ button: `data for R/${key}` })).download
    return fetchFile(id).finally(() => releaseOnServer(id))
  }
  const withReader = file => ({ ...file, read: () => (file.isKept ? fromBrowser : fromServer)(file) })
  return { ...session, files: session.files.map(withReader) }
}

// `start` takes console.js and the data, and gives a function for later data. So does `otherwise`.
function rPart(first, start, otherwise) {
  let latest = first
  let update = () => {}
  import(new URL(`${first.modules}console.js`, home)).then(
    r => {
      const ready = data => ({ ...data, session: withReaders(data.session, r) })
      const next = start(r, ready(latest))
      ;(update = data => next(ready(data)))(latest)
    },
    () => (update = otherwise(latest))(latest),
  )
  return data => update((latest = data))
}

function notLoaded(root) {
  root.append(element(`<p class="od-complaint" role="alert">R did not load. Check your connection, and reload the page.</p>`))
  return () => {}
}

function codePart(root, first) {
  const start = (r, data) => {
    const onCheck = async (code, report) => {
      if (!isConnected()) shown.say("It will be checked when the connection is back.")
      return (await request({ button: data.check, code, report })).note
    }
    const { text, longest, session } = data
    const shown = r.codeConsole(root, { text, longest, session, onChange: code => kept.write(code), onCheck: data.check && onCheck })
    const kept = keptText(first, shown.savedStatus)
    shown.editor.element.addEventListener("focusout", () => tell())
    return next => {
      data = next
      shown.editor.text = kept.hear(data) ?? shown.editor.text
      shown.setSession(data.session)
      shown.showVerdict(data.verdict)
    }
  }
  const plainBox = data => {
    const update = writingPart(root, { ...data, label: "Your R code", rows: 6 })
    notLoaded(root)
    return update
  }
  return rPart(first, start, plainBox)
}

const runnerPart = (root, first) => rPart(first, r => r.scriptRunner(root), () => notLoaded(root))
const testerPart = (root, first) => rPart(first, r => r.scriptTester(root), () => notLoaded(root))
