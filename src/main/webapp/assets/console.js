// Pages work without this script. It adds the charts, the live refresh and the helps of the editors.
import { drawCharts } from "./charts.js";
import { keepFresh } from "./refresh.js";

drawCharts();
keepFresh(drawCharts);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawCharts);

document.addEventListener("click", (event) => {
  const { select, length } = event.target.dataset;
  const editor = document.getElementById("xml");
  if (select && editor) {
    // A browser scrolls to the caret when the field takes the focus, but not to a selection.
    editor.setSelectionRange(+select, +select);
    editor.focus();
    editor.setSelectionRange(+select, +select + +length);
  }
});

// A cell that is taken out of a row makes room: the cells after it move one column to the left.
document.addEventListener("click", ({ target }) => {
  if (target.dataset.takeOut) {
    const cells = [...target.closest("tr").querySelectorAll(".cell")];
    for (let i = Number(target.dataset.takeOut); i < cells.length; i++) {
      cells[i].value = cells[i + 1]?.value ?? "";
    }
  }
});

// In a wide grid, the first bad cell may lie beyond the edge.
const badCell = document.querySelector(".grid [aria-invalid=true]")?.closest("td");
if (badCell) {
  const grid = badCell.closest(".grid");
  grid.scrollLeft = badCell.offsetLeft + badCell.offsetWidth / 2 - grid.clientWidth / 2;
}

// The second click of a double click would send the form again, and so upload a file twice.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.matches("form[method=post] [type=submit]")) {
    event.preventDefault();
  }
});
