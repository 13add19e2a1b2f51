// The plan's Print button, and its place, which follows a presenter view in another tab.

export default function ({ parentElement, data }) {
  const button = Object.assign(document.createElement("button"), { className: "od-button", textContent: "Print the plan" })
  button.onclick = () => print()
  parentElement.append(button)
  const projector = new BroadcastChannel(data.channel)
  projector.onmessage = ({ data: step }) => {
    const notes = document.getElementsByClassName(`st-key-plan-step-${step}`)[0]
    if (!notes || notes.ariaCurrent) return
    document.querySelector('[aria-current="step"]')?.removeAttribute("aria-current")
    notes.ariaCurrent = "step"
    notes.scrollIntoView()
  }
  return () => {
    projector.close()
    button.remove()
  }
}
