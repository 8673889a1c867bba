/** Small things that are nice to remember, and no loss to forget. A browser may refuse to store them. */

type Place = "localStorage" | "sessionStorage";

export function recall(place: Place, key: string): string | null {
  try {
    return window[place].getItem(`holotable-${key}`);
  } catch {
    return null;
  }
}

export function remember(place: Place, key: string, value: string): void {
  try {
    window[place].setItem(`holotable-${key}`, value);
  } catch {
    // It is asked for again next time.
  }
}
