// R lives in this frame. R can run any script in its worker, and can ask webR's code here to open
// sockets and workers for it, so both are held to a policy that allows R's own files alone.

const root = new URL("../", import.meta.url)
// The policy in the frame's header applies too, and allows no host but ours.
const ownFiles = `${root.protocol}//*:*${root.pathname}`
const content = `script-src ${ownFiles} 'unsafe-eval'; connect-src ${ownFiles}; worker-src blob:`
document.head.append(Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content }))

window.startWebR = async (status, onShown, onCrash) => {
  const baseUrl = new URL(status.webr, root).href
  const scripts = [new URL("worker.js", import.meta.url).href, `${baseUrl}webr-worker.js`]
  const source = `const status = ${JSON.stringify(status)}; importScripts(...${JSON.stringify(scripts)})`
  // A worker made from a blob takes on this frame's policy. No other kind can be made.
  window.Worker = class extends Worker {
    constructor() {
      super(URL.createObjectURL(new Blob([source], { type: "text/javascript" })))
      Object.assign(window, { Worker: null, worker: this })
      this.addEventListener("error", onCrash)
      this.addEventListener("message", ({ data }) => (data?.hasCrashed ? onCrash() : data?.shown && onShown(data.shown)))
    }
  }
  const { WebR, ChannelType } = await import(`${baseUrl}webr.js`)
  const webR = new WebR({ baseUrl, channelType: ChannelType.PostMessage, interactive: false })
  await webR.init()
  return webR
}
