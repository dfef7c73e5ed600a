const FOCUSABLE = "a, button, input, select, summary, [tabindex]";

/** While the page asks to be refreshed, fetches it again and replaces the parts that changed. */
export async function keepFresh(afterSwap) {
  const content = document.getElementById("content");
  let shown = null;
  let typed = false;
  content.addEventListener("input", () => (typed = true));
  const inUse = () =>
    typed
    || content.querySelector("details[open], select:focus, input[type=search]:focus, input[type=date]:focus, :active")
    || !getSelection().isCollapsed;

  while (Number(content.dataset.refresh) > 0) {
    await new Promise((resolve) => setTimeout(resolve, content.dataset.refresh * 1000));
    const fresh = document.hidden || inUse() ? null : await fetchContent(content);
    if (fresh && fresh.outerHTML !== shown && !inUse()) {
      shown = fresh.outerHTML;
      swap(content, fresh);
      afterSwap();
    }
  }
}

async function fetchContent(content) {
  const reply = await fetch(location.href).catch(() => null);
  if (reply?.redirected) {
    location.reload();
  }
  content.classList.toggle("stale", !reply?.ok);
  return reply?.ok && !reply.redirected
    ? new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("content")
    : null;
}

/** Keeps the focus on the control with the same text, so it never lands on another control. */
function swap(content, fresh) {
  const name = (control) => control.outerHTML.replace(/>.*/s, "");
  const focused = content.contains(document.activeElement) ? name(document.activeElement) : null;
  const scrolled = [...content.querySelectorAll(".table")].map((table) => table.scrollLeft);
  content.dataset.refresh = fresh.dataset.refresh ?? "";
  content.replaceChildren(...fresh.childNodes);
  content.querySelectorAll(".table").forEach((table, i) => (table.scrollLeft = scrolled[i] ?? 0));
  [...content.querySelectorAll(FOCUSABLE)].find((control) => name(control) === focused)?.focus({ preventScroll: true });
}
