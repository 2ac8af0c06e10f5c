// An article's animated figures. A tap, Space or Enter pauses one, and plays it again.
//
// A browser goes on animating a figure that has scrolled out of sight, which drains a phone's
// battery. This pauses such figures too, so a reader also finds each one at its beginning.

/** The figures that the reader has paused. They stay as they are when scrolled away and back. */
const held = new Set();

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    const figure = /** @type {SVGSVGElement} */ (target);
    if (held.has(figure)) continue;
    if (isIntersecting) {
      figure.unpauseAnimations();
    } else {
      figure.pauseAnimations();
      figure.setCurrentTime(0);
    }
  }
});

/** @param {SVGSVGElement} figure */
function toggle(figure) {
  if (held.delete(figure)) {
    figure.unpauseAnimations();
  } else {
    held.add(figure);
    figure.pauseAnimations();
  }
}

for (const figure of document.querySelectorAll(".ttt-figure > svg")) {
  const isAnimated = figure.querySelector("animate, animateTransform, set");
  if (!(figure instanceof SVGSVGElement && isAnimated)) continue;
  observer.observe(figure);
  figure.tabIndex = 0;
  figure.style.cursor = "pointer";
  figure.addEventListener("click", () => toggle(figure));
  figure.addEventListener("keydown", (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    toggle(figure);
  });
}

export {};
