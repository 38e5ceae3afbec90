import { expect, test } from 'vitest';
import { scrollScale, scrollToShow } from './scroll-scale.ts';

const VIEWPORT = 600;
const ROW_HEIGHT = 52;

test.each([100, 100_000, 5_000_000])('every row of %i can be scrolled into view', (rows) => {
  const scale = scrollScale(rows, ROW_HEIGHT, VIEWPORT);
  expect(scale.height).toBeLessThan(11_000_000);
  for (const row of [0, Math.floor(rows / 3), rows - 1]) {
    const scrollTop = scrollToShow(row, 0, VIEWPORT, scale);
    const top = row * ROW_HEIGHT - scrollTop * scale.ratio;
    expect(scrollTop).toBeLessThanOrEqual(scale.height - VIEWPORT + 1);
    expect(top >= 0 && top + ROW_HEIGHT <= VIEWPORT + 1).toBe(true);
  }
});
