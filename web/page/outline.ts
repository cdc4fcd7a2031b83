// Unseen elements over the canvas, which give a screen reader the app's text and controls.

import { element } from "./dom.js";
import { type Page, Pointer } from "./pipseed.js";

/** As in `src/platform/web/outline.rs`. */
interface Part {
  role: "text" | "img" | "textbox" | "switch" | "button";
  label: string;
  value: string;
  description: string;
  enabled: boolean;
  checked: boolean | null;
  live: boolean;
  bounds: [number, number, number, number];
}

const LEAST_GAP_MS = 250;

function describe(item: HTMLElement, part: Part): void {
  const { role, label, value, description, enabled, checked, live, bounds } = part;
  const [left, top, width, height] = bounds.map((length) => `${length}px`);
  const text = role === "text" ? label : value;
  const attributes = {
    role: role === "text" ? null : role,
    "aria-label": role === "text" ? null : label,
    "aria-description": description || null,
    "aria-disabled": enabled ? null : true,
    "aria-checked": role === "switch" ? checked : null,
    "aria-pressed": role === "button" ? checked : null,
    "aria-live": live ? "polite" : null,
  };
  for (const [name, wanted] of Object.entries(attributes)) {
    if (wanted === null) item.removeAttribute(name);
    else item.setAttribute(name, String(wanted));
  }
  // Setting the same text again would make a screen reader repeat it.
  if (item.textContent !== text) item.textContent = text;
  Object.assign(item.style, { left, top, width, height });
}

export class Outline {
  private readonly root = element("#outline");
  private last = "";
  private timer: number | undefined;

  constructor(
    private readonly page: () => Page,
    private readonly onUse: () => void,
  ) {}

  /** The screen may have changed. */
  refresh(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.show(this.page().outline());
    }, LEAST_GAP_MS);
  }

  private use(index: number, { role, bounds: [left, top, width, height] }: Part): void {
    const [x, y] = [(left + width / 2) * devicePixelRatio, (top + height / 2) * devicePixelRatio];
    // Only a tap on a field opens the keyboard.
    if (role === "textbox") for (const stroke of [Pointer.Down, Pointer.Up]) this.page().point(stroke, x, y, 0);
    else this.page().activate(index);
    this.onUse();
  }

  private show(json: string): void {
    if (json === this.last) return;
    this.last = json;
    const parts: Part[] = JSON.parse(json);
    // Elements are kept, so that a screen reader keeps its place.
    while (this.root.children.length > parts.length) this.root.lastElementChild?.remove();
    parts.forEach((part, index) => {
      const item = (this.root.children[index] ?? this.root.appendChild(document.createElement("div"))) as HTMLElement;
      item.onclick = () => this.use(index, part);
      describe(item, part);
    });
  }
}
