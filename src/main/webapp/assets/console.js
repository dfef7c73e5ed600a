// Pages work without this script. It adds the charts, the live refresh and the jump into the editor.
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
