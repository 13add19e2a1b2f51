// Draws the report's charts, and makes its buttons work.

for (const box of document.querySelectorAll(".chart")) {
  const { data, layout, config } = JSON.parse(box.dataset.figure)
  Plotly.newPlot(box, data, layout, { ...config, responsive: true })
}
startTakeaways()
document.querySelector("#print").onclick = () => print()
