"use strict";
// A picture opens here at full width. On a page of its own, a phone would show it smaller.
const viewer = document.querySelector("dialog");
const large = new Image();
viewer.append(large);
viewer.addEventListener("click", () => viewer.close());
viewer.addEventListener("close", () => large.removeAttribute("src"));

for (const thumbnail of document.querySelectorAll("figure > a > img")) {
  const link = thumbnail.parentNode;
  link.addEventListener("click", (event) => {
    if (link.pathname.endsWith(".html") || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    Object.assign(large, { src: link.href, alt: thumbnail.alt });
    large.style.background = link.style.background;
    viewer.showModal();
  });
}

for (const command of document.querySelectorAll("figcaption > code")) {
  const button = Object.assign(document.createElement("button"), { textContent: "Copy command" });
  command.after(button);
  button.addEventListener("blur", () => (button.textContent = "Copy command"));
  button.addEventListener("click", async () => {
    getSelection().selectAllChildren(command);
    try {
      await navigator.clipboard.writeText(command.textContent);
    } catch {
      // A page on plain HTTP has no clipboard, but it can still copy what is selected.
      if (!document.execCommand("copy")) return;
    }
    button.textContent = "Copied";
  });
}
