// Times a key press until Chromium presents the next new picture. An animation frame would fire
// before rasterising, so a dot joins the picture's frame and Element Timing reports on that.
() => {
  let pressed, report;
  addEventListener("keydown", event => { pressed = event.timeStamp; }, true);
  let marked = false, counted = false;
  const changed = event => {
    if (!event.target.closest?.(".jp-OutputArea")) return;
    if (!counted) { // Changes within one frame make one picture.
      window.pictures?.push(performance.now());
      counted = true;
      requestAnimationFrame(() => { counted = false; });
    }
    if (!report || marked) return;
    marked = true;
    const dot = Object.assign(document.createElement("div"), {textContent: "."});
    dot.setAttribute("elementtiming", "stopwatch");
    dot.style = "position:fixed;top:50%;left:50%;z-index:9999;color:#8881";
    document.body.append(dot);
  };
  document.addEventListener("load", changed, true);
  const figure = document.querySelector(".bqplot"); // It redraws its SVG in place.
  if (figure) {
    new MutationObserver(([record]) => changed(record))
      .observe(figure, {subtree: true, attributeFilter: ["d"]});
  }
  new PerformanceObserver(list => list.getEntries().forEach(entry => {
    report?.(entry.renderTime - pressed);
    report = null;
    entry.element?.remove();
  })).observe({type: "element"});
  window.arm = () => {
    window.lap = new Promise(resolve => {
      [report, marked] = [resolve, false];
      setTimeout(resolve, 5000, null); // Some moves rightly leave the picture as it is.
    });
  };
}
