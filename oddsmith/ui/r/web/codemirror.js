// CodeMirror, set up for R. Its modules are in the server's cache, so they are handed in.

const MODULES = ["state", "view", "language", "commands", "autocomplete", "legacy-modes"]
// The last few are imported by the rest. Naming them saves a round trip each.
const OTHERS = ["lezer-highlight", "lezer-common", "codemirror-streamparser", "style-mod", "crelt", "w3c-keyname", "marijn-find-cluster-break"]
const WORD = /^[\p{L}\p{N}._]*$/u

function completions(context, names) {
  const [, table, typed] = context.matchBefore(/([\w.]+\$)?[\w.]*/).text.match(/^(?:([\w.]+)\$)?(.*)$/)
  const isInComment = context.matchBefore(/#.*/)
  if (isInComment || (!table && !context.explicit && !/^[a-z]./i.test(typed))) return null
  const asColumn = label => ({ label, apply: WORD.test(label) ? label : `\`${label}\``, detail: "column", boost: 1 })
  const columns = [...new Set(table ? names.get(table) : [...names.values()].flat())].map(asColumn)
  const others = table ? [] : [...names.keys()].map(label => ({ label }))
  return { from: context.pos - typed.length, options: [...columns, ...others], validFor: WORD }
}

export async function withModules(load) {
  const names = [...MODULES.map(name => `codemirror-${name}`), ...OTHERS]
  const [state, view, language, commands, complete, { r }, { classHighlighter }] = await Promise.all(names.map(load))
  const { EditorView } = view
  // Closing a brace for a beginner leaves them with one too many.
  const languageData = { ...r.languageData, closeBrackets: { brackets: ["(", "[", '"'] } }
  const rLanguage = language.StreamLanguage.define({ ...r, languageData })
  const fromElsewhere = state.Annotation.define()

  const takeSuggestion = editor => {
    if (!complete.currentCompletions(editor.state).length) return false
    if (!complete.selectedCompletion(editor.state)) editor.dispatch({ effects: complete.setSelectedCompletion(0) })
    return complete.acceptCompletion(editor)
  }

  return (parent, { text, selection, name, names, longest, onChange, onRun, onFull }) => {
    const isTyped = change => change.docChanged && !change.annotation(fromElsewhere)
    const run = editor => (complete.closeCompletion(editor), onRun(), true)
    const extensions = [
      rLanguage,
      language.syntaxHighlighting(classHighlighter),
      language.bracketMatching(),
      complete.closeBrackets(),
      // Enter must make a new line unless the student has gone into the list.
      complete.autocompletion({ override: [context => completions(context, names())], selectOnOpen: false, icons: false, interactionDelay: 0 }),
      commands.history(),
      view.lineNumbers(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": name, tabindex: "0" }),
      // Tab has no other use, so it leaves the editor.
      view.keymap.of([
        ...["Ctrl-Enter", "Mod-Enter"].map(key => ({ key, run })),
        { key: "Tab", run: takeSuggestion },
        ...complete.closeBracketsKeymap,
        ...commands.defaultKeymap,
        ...commands.historyKeymap,
      ]),
      state.EditorState.transactionFilter.of(change => {
        const isTooLong = isTyped(change) && change.newDoc.length > Math.max(longest, change.startState.doc.length)
        return isTooLong ? (onFull(), []) : change
      }),
      EditorView.updateListener.of(update => update.transactions.some(isTyped) && onChange(update.state.doc.toString())),
    ]
    const editor = new EditorView({ parent, root: document, doc: text, selection, extensions })
    const annotations = [fromElsewhere.of(true), state.Transaction.addToHistory.of(false)]
    return {
      get: () => editor.state.doc.toString(),
      set: insert => editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert }, annotations }),
      focus: () => editor.focus(),
    }
  }
}
