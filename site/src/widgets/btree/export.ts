// Saves a drawing as a file that stands alone: what the style sheets gave it becomes attributes.

const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "opacity"];
const TEXT = [...PAINT, "font-family", "font-size", "font-weight", "text-anchor", "paint-order"];
const CONTAINERS = ["svg", "g", "title"];
const DROPPED_ATTRIBUTES = ["class", "style", "role", "tabindex", "aria-label"];

type ToRgb = (colour: string) => string;

/** Other programs may not know CSS's newer colours, so each is painted on a canvas and read back as plain RGB. */
function rgbConverter(): ToRgb {
  const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  return (colour) => {
    if (!canvas || colour === "none") return colour;
    canvas.clearRect(0, 0, 1, 1);
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = canvas.getImageData(0, 0, 1, 1).data;
    return alpha ? `rgb(${red},${green},${blue})` : "none";
  };
}

function create(name: string): Element {
  return document.createElementNS("http://www.w3.org/2000/svg", name);
}

function stylesToKeep({ localName }: Element): string[] {
  if (CONTAINERS.includes(localName)) return [];
  return localName === "text" ? TEXT : PAINT;
}

function copy(from: Element, toRgb: ToRgb): Element {
  const to = create(from.localName);
  for (const { name, value } of from.attributes) {
    if (!DROPPED_ATTRIBUTES.includes(name)) to.setAttribute(name, value);
  }
  const { transform } = (from as SVGElement).style;
  if (transform) to.setAttribute("transform", transform.replaceAll("px", ""));
  const style = getComputedStyle(from);
  for (const name of stylesToKeep(from)) {
    const value = style.getPropertyValue(name);
    to.setAttribute(name, name === "fill" || name === "stroke" ? toRgb(value) : value);
  }
  for (const node of from.childNodes) {
    if (node instanceof Element) to.append(copy(node, toRgb));
    else if (node instanceof Text && node.data.trim()) to.append(node.data);
  }
  return to;
}

export function standalone(drawing: SVGSVGElement, title: string, backgroundColour: string): Blob {
  const toRgb = rgbConverter();
  const titleElement = create("title");
  titleElement.textContent = title;
  const background = create("rect");
  background.setAttribute("width", "100%");
  background.setAttribute("height", "100%");
  background.setAttribute("fill", toRgb(backgroundColour));
  const file = copy(drawing, toRgb);
  file.prepend(titleElement, background);
  return new Blob([new XMLSerializer().serializeToString(file)], { type: "image/svg+xml" });
}
