// The box that shows what another program has overwritten, and asks which version to keep.

import { html, setText } from "../dom.js";
import { onClicks, part } from "./page.js";

/** @import { Editor } from "./editor.js" */

export class VersionsBox {
  #shown = "";

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    onClicks({
      "keep-new": () => editor.change({ action: "keep_new_version" }),
      "keep-old": () => editor.change({ action: "keep_old_version" }),
    });
  }

  show() {
    const { overwrites = [] } = this.editor.state;
    const wanted = JSON.stringify(overwrites);
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    const { length } = overwrites;
    part("versions").hidden = !length;
    const times = length > 1 ? ` ${length} times` : "";
    const news = `Another program has saved the file${times}.`;
    const key = "It removed the lines with −, and added those with +.";
    setText(part("versions-question"), length ? `${news} ${key}` : "");
    setText(part("keep-old"), length > 1 ? "Go back one version" : "Keep the old version");
    const saves = overwrites.map((differences, index) => [
      ...(length > 1 ? [html("b", {}, `Save ${index + 1}`)] : []),
      ...differences.flatMap(([went, came]) => [...lines("del", went), ...lines("ins", came)]),
    ]);
    part("differences").replaceChildren(...saves.reverse().flat());
  }
}

/**
 * Make an element for each line of a text that went or came. The words that differ are marked.
 * @param {"del" | "ins"} tag
 * @param {MarkedText} pieces
 */
function lines(tag, pieces) {
  const made = [html(tag)];
  for (const [text, differs] of pieces) {
    for (const [index, words] of text.split("\n").entries()) {
      if (index) made.push(html(tag));
      const [, space, rest] = words.match(/^(\s*)(.*)/) ?? [];
      if (rest) made[made.length - 1].append(space, differs ? html("mark", {}, rest) : rest);
    }
  }
  return made.filter((line) => line.hasChildNodes());
}
