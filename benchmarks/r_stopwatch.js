// Times R inside the page: ours from the click to the frame after the output, and webR's own.
window.rStopwatch = {
  frame: () => new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn))),

  async until(find) {
    for (let frames = 0; frames < 10_000; frames++) {
      if (find()) return find()
      await new Promise(requestAnimationFrame)
    }
    throw new Error("R did not answer")
  },

  async ours(pauseMs) {
    const button = await this.until(() => document.querySelector(".od-r-button"))
    await new Promise(wake => setTimeout(wake, pauseMs))
    const start = performance.now()
    button.click()
    const output = await this.until(() => document.querySelector("[data-r-output][aria-busy=false]"))
    await this.frame()
    if (!output.textContent.includes("Pr(>|z|)")) throw new Error(output.textContent)
    return performance.now() - start
  },

  async bare({ baseUrl, files, setup, code }) {
    const start = performance.now()
    if (!this.webR) {
      const contents = files.map(({ address }) => fetch(`/${address}`).then(reply => reply.arrayBuffer()))
      const { WebR } = await import(`${baseUrl}webr.js`)
      await (this.webR = new WebR({ baseUrl })).init()
      for (const [index, { names }] of files.entries()) {
        await this.webR.FS.writeFile(names[0], new Uint8Array(await contents[index]))
      }
      await this.webR.evalRVoid(setup)
    }
    const { output, images } = await this.webR.globalShelter.captureR(code, { withAutoprint: true })
    const canvas = Object.assign(document.createElement("canvas"), { width: images[0].width, height: images[0].height })
    canvas.getContext("2d").drawImage(images[0], 0, 0)
    document.body.replaceChildren(output.map(line => line.data).join("\n"), canvas)
    await this.frame()
    return performance.now() - start
  },
}
