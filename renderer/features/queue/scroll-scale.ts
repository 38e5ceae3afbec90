// Chromium caps an element's height, at about 11 million pixels on a 3× display. A longer list is
// given a shorter scroll range, and positions are scaled between the two.
const MAX_HEIGHT = 8_000_000;

export interface ScrollScale {
  rowHeight: number;
  height: number;
  /** The list moves by this many pixels for each pixel scrolled. */
  ratio: number;
}

export function scrollScale(rows: number, rowHeight: number, viewport: number): ScrollScale {
  const full = rows * rowHeight;
  if (full <= MAX_HEIGHT) return { rowHeight, height: full, ratio: 1 };
  return { rowHeight, height: MAX_HEIGHT, ratio: (full - viewport) / (MAX_HEIGHT - viewport) };
}

/** Returns the nearest scroll position at which a row is wholly in view. */
export function scrollToShow(
  row: number,
  scrollTop: number,
  viewport: number,
  { rowHeight, ratio }: ScrollScale,
): number {
  const highest = row * rowHeight;
  const lowest = (row + 1) * rowHeight - viewport;
  return Math.min(Math.floor(highest / ratio), Math.max(Math.ceil(lowest / ratio), scrollTop));
}
