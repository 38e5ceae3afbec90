// Turns a value into a text that sorts as people expect: numbers by size, and then texts by letter.
import type { ReadValue } from '../store/readings.ts';

const SIGN_BIT = 1n << 63n;
const bytes = new DataView(new ArrayBuffer(8));

/** A double's bits are in its order once the sign is flipped, and all of a negative one's. */
function orderedBits(number: number): string {
  // Adding zero makes -0 equal to 0.
  bytes.setFloat64(0, number + 0);
  const bits = bytes.getBigUint64(0);
  const ordered = bits < SIGN_BIT ? bits + SIGN_BIT : BigInt.asUintN(64, ~bits);
  return ordered.toString(16).padStart(16, '0');
}

/** It is empty for a record without a value. */
export function sortKeyOf({ value, number }: ReadValue): string {
  if (number === undefined) return value.trim() === '' ? '' : `t${value.toLowerCase()}`;
  // Neighbouring 64-bit ids are one double, so their digits decide.
  const digits = number > Number.MAX_SAFE_INTEGER ? value : '';
  return `n${orderedBits(number)}${digits}`;
}
