import { expect, test } from 'vitest';
import { formatNumber } from './wording.ts';

test.each([0, 999, -999, 1000, -1000, 12_345, -123_456, 1_000_000, 2 ** 53 - 1, 1e21, 1234.5678])(
  '%d is written as in English',
  (value) => expect(formatNumber(value)).toBe(value.toLocaleString('en-US')),
);
