/** A table that any map is shown on. It pans and zooms, and has a cursor for the keyboard. */

import type { Coord } from "holotable";
import { Maximize, ZoomIn, ZoomOut } from "lucide-react";
import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  type Ref,
  useEffect,
  useImperativeHandle,
  useRef,
  useState,
} from "react";
import { IconAction } from "../ui/controls";
import { type Camera, fitted, holding, isInView, pointAt, type Size } from "./camera";
import { CELL, type Corners, fillPath, middleOf, minus, plus, spaceAt, spaceName, STEPS } from "./geometry";
import { Grid, Rulers } from "./layers";
import { Pointers, type Surface } from "./pointers";

const NOWHERE = { x: 0, y: 0 };
export const ARROWS: Record<string, Coord | undefined> = {
  ArrowUp: STEPS.north,
  ArrowRight: STEPS.east,
  ArrowDown: STEPS.south,
  ArrowLeft: STEPS.west,
};

export interface CanvasHandle {
  /** The point under a place in the window, if that is on the canvas. */
  pointUnder: (place: { clientX: number; clientY: number }) => Coord | undefined;
  focus: () => void;
  /** Keeps the view as it is from now on, although the map may grow. */
  settle: () => void;
}

interface CanvasProps extends Pick<Surface, "grab" | "tap"> {
  label: string;
  /** The view fits these until it is moved. */
  corners: Corners | undefined;
  /** How far the map's own coordinates have moved. */
  shift?: Coord;
  hover?: (point: Coord | undefined) => void;
  /** Returns whether it has used the key. */
  onKey?: (event: KeyboardEvent) => boolean;
  /** Where the keyboard's cursor begins. */
  home?: Coord;
  ref?: Ref<CanvasHandle>;
  /** SVG, in the units of the core's pictures. */
  children: ReactNode;
}

function useSize(): [(element: Element | null) => (() => void) | undefined, Size] {
  const [size, setSize] = useState({ width: 800, height: 600 });
  const [observe] = useState(() => (element: Element | null) => {
    if (!element) {
      return undefined;
    }
    const observer = new ResizeObserver(() => setSize({ width: element.clientWidth, height: element.clientHeight }));
    observer.observe(element);
    return () => observer.disconnect();
  });
  return [observe, size];
}

export function Canvas({
  label,
  corners,
  shift = NOWHERE,
  grab,
  tap,
  hover,
  onKey,
  home,
  ref,
  children,
}: CanvasProps): ReactNode {
  const svg = useRef<SVGSVGElement>(null);
  const [observe, size] = useSize();
  const [pointers] = useState(() => new Pointers());
  // Both are kept without the shift, so that they stay with the map when its coordinates move.
  const [moved, setMoved] = useState<Camera>();
  const [keyCursor, setKeyCursor] = useState<Coord>();

  const camera = moved ? { ...moved, middle: plus(moved.middle, shift) } : fitted(corners, size);
  const cursor = keyCursor && plus(keyCursor, shift);
  const setCamera = (next: Camera): void => setMoved({ ...next, middle: minus(next.middle, shift) });
  const zoomBy = (factor: number, pixel = NOWHERE): void =>
    setCamera(holding(pointAt(camera, pixel), pixel, camera.zoom * factor));
  const surface: Surface = { camera, setCamera, grab, tap };

  function pixelOf({ clientX, clientY }: { clientX: number; clientY: number }): Coord {
    const { left = 0, top = 0 } = svg.current?.getBoundingClientRect() ?? {};
    return { x: clientX - left - size.width / 2, y: clientY - top - size.height / 2 };
  }

  useImperativeHandle(ref, () => ({
    pointUnder(place) {
      const pixel = pixelOf(place);
      const isInside = Math.abs(pixel.x) < size.width / 2 && Math.abs(pixel.y) < size.height / 2;
      return isInside ? pointAt(camera, pixel) : undefined;
    },
    focus: () => svg.current?.focus(),
    settle: () => setCamera(camera),
  }));

  // React listens to the wheel passively, and so could not keep a pinch from zooming the whole page.
  useEffect(() => {
    const element = svg.current;
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      zoomBy(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 600)), pixelOf(event));
    };
    element?.addEventListener("wheel", onWheel, { passive: false });
    return () => element?.removeEventListener("wheel", onWheel);
  });

  function onPointerDown(event: PointerEvent<SVGSVGElement>): void {
    event.currentTarget.setPointerCapture(event.pointerId);
    setKeyCursor(undefined);
    pointers.down(event.pointerId, pixelOf(event), surface, event.button === 0);
  }

  function onPointerMove(event: PointerEvent): void {
    if (pointers.isDown) {
      pointers.move(event.pointerId, pixelOf(event), surface);
    } else {
      hover?.(pointAt(camera, pixelOf(event)));
    }
  }

  function moveCursor(step: Coord): void {
    const next = cursor ? plus(cursor, step) : (home ?? spaceAt(camera.middle));
    setKeyCursor(minus(next, shift));
    hover?.(middleOf(next));
    if (!isInView(camera, size, next)) {
      setCamera({ ...camera, middle: middleOf(next) });
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    } else if (onKey?.(event)) {
      // The pane has done all that is needed.
    } else if (step) {
      moveCursor(step);
    } else if (event.key === "Enter" || event.key === " ") {
      moveCursor(NOWHERE);
      tap?.(middleOf(cursor ?? home ?? spaceAt(camera.middle)));
    } else if (["+", "=", "-"].includes(event.key)) {
      zoomBy(event.key === "-" ? 0.8 : 1.25);
    } else {
      return;
    }
    event.preventDefault();
  }

  const scale = camera.zoom / CELL;
  const origin = {
    x: size.width / 2 - camera.middle.x * camera.zoom,
    y: size.height / 2 - camera.middle.y * camera.zoom,
  };
  return (
    <div className="canvas" ref={observe}>
      <svg
        ref={svg}
        role="application"
        aria-label={label}
        tabIndex={0}
        textAnchor="middle"
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={(event) => pointers.up(event.pointerId, pixelOf(event), surface)}
        onPointerCancel={() => pointers.cancel()}
        onPointerLeave={() => hover?.(undefined)}
        onKeyDown={onKeyDown}
      >
        <Grid left={origin.x} top={origin.y} zoom={camera.zoom} {...size} />
        <g className="spaces" transform={`translate(${origin.x} ${origin.y}) scale(${scale})`}>
          {children}
          {cursor && <path className="key-cursor" d={fillPath([cursor])} />}
        </g>
        <Rulers left={origin.x} top={origin.y} zoom={camera.zoom} {...size} />
      </svg>
      <span className="unseen" aria-live="polite">
        {cursor && spaceName(cursor)}
      </span>
      <div className="zoom">
        <IconAction label="Zoom in" keys="+" icon={ZoomIn} onPress={() => zoomBy(1.25)} />
        <IconAction label="Zoom out" keys="-" icon={ZoomOut} onPress={() => zoomBy(0.8)} />
        <IconAction label="Fit the map" icon={Maximize} onPress={() => setMoved(undefined)} />
      </div>
    </div>
  );
}
