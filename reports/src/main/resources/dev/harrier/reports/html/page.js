// Draws each chart once it can be seen: a long comparison keeps most of them in closed sections.

function whenOpen(element, action) {
  const closed = element.closest("details:not([open])");
  if (closed) {
    closed.addEventListener("toggle", action, { once: true });
  } else {
    action();
  }
}

for (const figure of document.querySelectorAll(".chart:not(.timeline .chart)")) {
  whenOpen(figure, () => draw(figure, chartOf(figure)));
}

for (const timeline of document.querySelectorAll(".timeline")) {
  whenOpen(timeline, () => {
    const show = drawTimeline(timeline);
    for (const link of document.querySelectorAll("[data-window]")) {
      link.addEventListener("click", () => show(...link.dataset.window.split(" ").map(Number)));
    }
  });
}
