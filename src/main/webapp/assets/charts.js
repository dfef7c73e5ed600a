/** Draws each chart from the table beside it, in the colours of the present theme. */
export function drawCharts() {
  Object.values(Chart.instances).forEach((chart) => chart.destroy());
  const style = getComputedStyle(document.body);
  const colour = (name) => style.getPropertyValue(`--${name}`);
  Chart.defaults.color = colour("quiet");
  Chart.defaults.font.family = style.fontFamily;

  for (const figure of document.querySelectorAll(".chart")) {
    const rows = [...figure.querySelectorAll("tr")];
    new Chart(figure.querySelector("canvas"), {
      type: "bar",
      data: {
        labels: rows.map((row) => row.cells[0].textContent.split(" ")),
        datasets: [{
          data: rows.map((row) => Number(row.cells[1].textContent)),
          backgroundColor: rows.map((row) => colour(`bar-${row.dataset.tone ?? "accent"}`)),
          borderRadius: 3,
        }],
      },
      options: {
        animation: false,
        locale: "en",
        maintainAspectRatio: false,
        interaction: { mode: "index", intersect: false },
        plugins: {
          legend: { display: false },
          tooltip: { displayColors: false, callbacks: { title: ([bar]) => rows[bar.dataIndex].cells[0].textContent } },
        },
        scales: {
          x: { grid: { display: false }, ticks: { maxRotation: 0, autoSkipPadding: 2, font: { size: 11 } } },
          y: { border: { display: false }, grid: { color: colour("line") }, ticks: { precision: 0, maxTicksLimit: 5 } },
        },
      },
    });
  }
}
