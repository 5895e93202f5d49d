"use strict";
// Shows the values under the pointer. A data-tip is a heading, and then lines that each hold a
// colour, a name and a value between tabs.
const tip = document.getElementById("_tip");
let shown = null;

function add(parent, tag, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  return child;
}

function show(area) {
  if (area === shown) return;
  shown?.classList.remove("shown");
  shown = area;
  tip.hidden = !area;
  if (!area) return;
  area.classList.add("shown");
  const [heading, ...lines] = area.dataset.tip.split("\n");
  tip.replaceChildren();
  add(tip, "b", heading);
  for (const line of lines) {
    const [colour, name, value] = line.split("\t");
    const row = add(tip, "div");
    if (colour) add(row, "i").style.background = colour;
    add(row, "span", name);
    add(row, "output", value);
  }
}

// Beside the pointer, on whichever side has room.
function place(pointer, size, room) {
  const after = pointer + 16;
  return Math.max(8, after + size + 8 <= room ? after : pointer - 16 - size);
}

function follow(event) {
  show(event.target.closest("[data-tip]"));
  if (!shown) return;
  const page = document.documentElement;
  const x = place(event.clientX, tip.offsetWidth, page.clientWidth);
  const y = place(event.clientY, tip.offsetHeight, page.clientHeight);
  tip.style.transform = `translate(${x}px, ${y}px)`;
}

document.addEventListener("pointermove", follow);
document.addEventListener("pointerdown", follow);
document.addEventListener("scroll", () => show(null));
