// `datasets` reads free-form values with the JSON parser of pandas. That fails on a whole number past
// 64 bits, and makes 0.3 into 0.30000000000000004, which a chat template would then teach.
import { isNumber } from '#shared/json/exact.ts';
import { childrenOf, type Json } from '#shared/json/value.ts';

const SHORT_NUMBER = /^-?(\d{1,15})(?:\.(\d{1,4}))?$/;

/** That parser adds the fraction's digits, times a power of ten, to the whole part. */
function survivesParsing(written: string): boolean {
  const [, whole, fraction] = SHORT_NUMBER.exec(written) ?? [];
  if (whole === undefined) return /^-?\d{1,18}$/.test(written);
  if (fraction === undefined) return true;
  const parsed = Number(whole) + Number(fraction) * Number(`1e-${fraction.length}`);
  return whole.length <= 5 && parsed === Math.abs(Number(written));
}

export function loadsExactly(value: Json): boolean {
  if (isNumber(value)) return survivesParsing(String(value));
  return childrenOf(value).every(([, child]) => loadsExactly(child));
}
