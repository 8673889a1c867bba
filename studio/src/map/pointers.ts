/** Turns a mouse, a pen or fingers into taps, drags, pans and pinches. */

import type { Coord } from "holotable";
import { type Camera, holding, pointAt } from "./camera";

/** In pixels: a pointer that moves less than this has tapped. */
const SLOP = 5;

export interface Drag {
  move: (point: Coord) => void;
  drop: (point: Coord) => void;
  cancel: () => void;
}

export interface Surface {
  camera: Camera;
  setCamera: (camera: Camera) => void;
  /** Returns nothing if a drag from this point should pan the view. */
  grab?: (point: Coord) => Drag | undefined;
  tap?: (point: Coord) => void;
}

/** Pixels count from the middle of the view. */
export class Pointers {
  private readonly pixels = new Map<number, Coord>();
  /** Where the pointers were when the last of them came or went, and the view at that time. */
  private start: { pixel: Coord; spread: number; camera: Camera } | undefined;
  private state: "pressed" | "panning" | Drag = "pressed";

  get isDown(): boolean {
    return this.pixels.size > 0;
  }

  down(id: number, pixel: Coord, surface: Surface, mayGrab: boolean): void {
    this.pixels.set(id, pixel);
    this.cancelDrag();
    this.state = this.pixels.size === 1 && mayGrab ? "pressed" : "panning";
    this.start = { ...this.gathered(), camera: surface.camera };
  }

  move(id: number, pixel: Coord, surface: Surface): void {
    if (!this.start || !this.pixels.has(id)) {
      return;
    }
    this.pixels.set(id, pixel);
    const held = pointAt(this.start.camera, this.start.pixel);

    if (this.state === "pressed" && Math.hypot(pixel.x - this.start.pixel.x, pixel.y - this.start.pixel.y) > SLOP) {
      this.state = surface.grab?.(held) ?? "panning";
    }
    if (this.state === "panning") {
      const now = this.gathered();
      const growth = this.start.spread > 0 ? now.spread / this.start.spread : 1;
      surface.setCamera(holding(held, now.pixel, this.start.camera.zoom * growth));
    } else if (this.state !== "pressed") {
      this.state.move(pointAt(surface.camera, pixel));
    }
  }

  up(id: number, pixel: Coord, surface: Surface): void {
    if (!this.pixels.delete(id)) {
      return;
    }
    const point = pointAt(surface.camera, pixel);
    if (this.state === "pressed") {
      surface.tap?.(point);
    } else if (this.state !== "panning") {
      this.state.drop(point);
    }
    this.state = "panning";
    this.start = { ...this.gathered(), camera: surface.camera };
  }

  cancel(): void {
    this.cancelDrag();
    this.pixels.clear();
  }

  private cancelDrag(): void {
    if (typeof this.state !== "string") {
      this.state.cancel();
    }
    this.state = "panning";
  }

  /** The middle of the first two pointers, and how far apart they are. */
  private gathered(): { pixel: Coord; spread: number } {
    const [one = { x: 0, y: 0 }, other = one] = this.pixels.values();
    const pixel = { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 };
    return { pixel, spread: Math.hypot(one.x - other.x, one.y - other.y) };
  }
}
