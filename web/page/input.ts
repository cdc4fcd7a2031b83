// Fingers, the mouse and the keyboard.

import { type Page, Pointer } from "./pipseed.js";

/** As `NOTCH` in `touch.rs`. */
const PIXELS_A_NOTCH = 60;
const LINES_A_NOTCH = 3;

function position(event: MouseEvent): [number, number] {
  return [event.clientX * devicePixelRatio, event.clientY * devicePixelRatio];
}

/** An event's position and how long ago it happened, since a busy page gets its events late. */
function positionAndAge(event: MouseEvent): [number, number, number] {
  return [...position(event), Math.max(0, performance.now() - event.timeStamp)];
}

export function followPointers(canvas: HTMLCanvasElement, page: Page, onTap: () => void): void {
  const down = new Map<number, [number, number]>();
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    canvas.focus();
    down.set(event.pointerId, position(event));
    page.point(down.size === 1 ? Pointer.Down : Pointer.Cancel, ...positionAndAge(event));
  };
  canvas.onpointermove = (event) => {
    if (!down.has(event.pointerId)) return page.point(Pointer.Hover, ...positionAndAge(event));
    const [first, second] = down.set(event.pointerId, position(event)).values();
    if (first && second) page.pinch(...first, ...second);
    else page.point(Pointer.Move, ...positionAndAge(event));
  };
  canvas.onpointerup = (event) => {
    if (!down.delete(event.pointerId)) return;
    page.point(down.size === 0 ? Pointer.Up : Pointer.Cancel, ...positionAndAge(event));
    onTap();
  };
  canvas.onpointercancel = (event) => {
    down.delete(event.pointerId);
    page.point(Pointer.Cancel, 0, 0, 0);
  };
  canvas.onwheel = (event) => {
    const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? PIXELS_A_NOTCH : LINES_A_NOTCH;
    if (!event.ctrlKey) page.wheel(...position(event), -event.deltaX / notch, -event.deltaY / notch);
  };
  // The click that a tap becomes would land on a dialog that the tap has just opened.
  canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  canvas.oncontextmenu = (event) => event.preventDefault();
}

export function followKeys(canvas: HTMLCanvasElement, page: Page, onKey: () => void): void {
  canvas.onkeydown = (event) => {
    // Of the shortcuts, the app has only Select all, Undo and Redo. Pasting is an event of its own.
    const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
    if (isShortcut && !/^([azy]|Control|Meta)$/i.test(event.key) && !event.getModifierState("AltGraph")) return;
    if (page.key(event.key, true, event.repeat)) event.preventDefault();
    onKey();
  };
  // A key's release is heard wherever the focus has gone, or the app would think that Shift is
  // still held.
  addEventListener("keyup", (event) => page.key(event.key, false, false));
}
