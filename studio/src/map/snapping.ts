/** Which of the core's snaps a tile under the pointer goes to. */

import type { Coord, Placement, Snaps } from "holotable";

/** In spaces: how far a tile jumps to join the map, and what is added for having to turn it or for a poor fit. */
const PULL = 2.5;
const COST_OF_TURNING = 1;
const COST_OF_A_POOR_FIT = 2;
const GAIN_OF_AN_EDGE = 0.2;

export interface Landing {
  placement: Placement;
  isJoined: boolean;
}

/** Where a tile lands if it is let go with its middle at this point, having been turned so many times. */
export function landing({ snaps, pictures }: Snaps, middle: Coord, turns: number): Landing {
  const cornerFor = (quarterTurns: number): Coord => {
    const { width = 0, height = 0 } = pictures[quarterTurns] ?? {};
    return { x: middle.x - width / 2, y: middle.y - height / 2 };
  };

  let best: { placement: Placement; cost: number } | undefined;
  for (const { placement, fit } of snaps) {
    const corner = cornerFor(placement.turns);
    const distance = Math.hypot(placement.origin.x - corner.x, placement.origin.y - corner.y);
    const turning = placement.turns === turns ? 0 : COST_OF_TURNING;
    const cost = distance + turning + (fit < 2 ? COST_OF_A_POOR_FIT : -GAIN_OF_AN_EDGE * Math.min(fit, 6));
    if (distance <= PULL && cost < (best?.cost ?? Infinity)) {
      best = { placement, cost };
    }
  }
  if (best) {
    return { placement: best.placement, isJoined: true };
  }

  const { x, y } = cornerFor(turns);
  return { placement: { origin: { x: Math.round(x), y: Math.round(y) }, turns }, isJoined: false };
}
