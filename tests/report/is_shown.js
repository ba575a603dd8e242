// Asking where the sentence is would lay it out, and so hide a jump that missed. This only looks at the screen.
() => {
  const node = document.querySelector("#source [aria-current]");
  for (let y = 0; y < innerHeight; y += 8)
    for (let x = 0; x < innerWidth; x += 20) if (node.contains(document.elementFromPoint(x, y))) return true;
  return false;
}
