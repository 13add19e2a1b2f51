// Shows a link and its QR code over the whole page, so nothing can change behind them.

function showShared({ link, code, note }) {
  const dialog = element(`<dialog class="od-share" aria-label="Share"><form method="dialog">
    <img alt="QR code for the link below"><pre></pre><p></p>
    <div><button class="od-button" data-look="primary" type="button">Copy the link</button>
    <button class="od-button">Close</button><small role="status"></small></div></form></dialog>`)
  const [image, text, remark, copy, , status] = dialog.querySelectorAll("img, pre, p, button, small")
  if (code) image.src = code
  else image.remove()
  text.textContent = link
  remark.textContent = note
  copy.onclick = () =>
    navigator.clipboard.writeText(link).then(
      () => (status.textContent = "Copied."),
      () => (status.textContent = "Select the link and copy it yourself."),
    )
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close())
  dialog.onclose = () => dialog.remove()
  app.append(dialog)
  dialog.showModal()
}
