import { TakenRanges } from '#shared/taken-ranges.ts';
import type { Sign, Signal } from './signal.ts';

interface Sort {
  name: string;
  pattern: RegExp;
  /** `before` is the text that leads up to the match. */
  isReal(found: string, before: string): boolean;
}

const LEAD_LENGTH = 40;
/** RFC 2606 keeps these names for examples. */
const EXAMPLE_DOMAIN = /[@.]example\.(?:com|org|net)$|\.(?:example|test|invalid|localhost)$/i;
/** Makes the pattern of a label that stands just before a number, with only small words between. */
const labelOf = (names: string): RegExp =>
  new RegExp(
    String.raw`(?:${names})(?:[\P{L}号码番是は]{0,6}(?:number|nummer|no|nr|is|me|us|him|her|them|at|on))*[\P{L}号码番是は]{0,8}$`,
    'iu',
  );
const TELEPHONE_LABEL = labelOf(
  String.raw`phone|t[eé]l[eé](?:fono?|fone)|(?<!\p{L})(?:t[eé]l|mobile|cell|call|ring|text|reach|contact|fax|whatsapp|handy|тел|телефона?)|电话|手机|電話|전화(?:번호)?`,
);
const ACCOUNT_LABEL = labelOf(
  String.raw`\b(?:account[ _]?(?:number|no|#)|acct|bank account)|kontonummer|账号`,
);
const SOCIAL_SECURITY_LABEL = labelOf(String.raw`\bSSN|social security`);
/** A number with such a label is something else, whatever it looks like. */
const OTHER_LABEL = labelOf(
  String.raw`(?<!\p{L})(?:id|order|invoice|tracking|serial|ticket|part|sku|isbn|version|build|timestamp)`,
);
const DATE_OR_VERSION =
  /^\d{4}[-./]\d\d[-./]\d\d|^\d\d?[-./]\d\d?[-./]\d{4}|^\d{1,3}(?:\.\d{1,3}){3}$|^\d+\.\d+$/;
const AMERICAN = /^(?:1[ .-])?(?:\([2-9]\d\d\) ?\d{3}[ .-]|[2-9]\d\d([.-])\d{3}\1)\d{4}$/;
/** Most other countries write a number with a leading zero, and then in groups. */
const NATIONAL = /^0[1-9]\d{0,3}([ -])(?:\d{3,4}\1\d{4}|\d{6})$/;
/** After the country codes 1 and 7 come exactly ten digits. */
const INTERNATIONAL = /^\+(?:[17](?:\D*\d){10}$|[2-689](?:\D*\d){9})/;

const digitsOf = (text: string): number[] => Array.from(text.replace(/\D/g, ''), Number);

/** This is Luhn's check, of ISO/IEC 7812. */
function passesLuhn(digits: number[]): boolean {
  const doubled = digits.toReversed().map((digit, place) => (place % 2 === 0 ? digit : digit * 2));
  return doubled.reduce((sum, each) => sum + (each > 9 ? each - 9 : each), 0) % 10 === 0;
}

function isCard(found: string, before: string): boolean {
  const digits = digitsOf(found);
  // One long number in ten passes the check, so it must also begin as a known card does.
  const isOfIssuer =
    /^(?:4\d{15}|(?:5[1-5]|2[2-7]|35|6[025])\d{14}|3[47]\d{13}|3[068]\d{12})$/.test(
      digits.join(''),
    );
  return isOfIssuer && passesLuhn(digits) && !OTHER_LABEL.test(before);
}

/** This is the check of ISO 13616. */
function passesMod97(found: string): boolean {
  const plain = found.replaceAll(' ', '');
  const moved = Array.from(plain.slice(4) + plain.slice(0, 4), (sign) => Number.parseInt(sign, 36));
  return plain.length >= 15 && BigInt(moved.join('')) % 97n === 1n;
}

/** A short word or an amount after the number looks like its last group. */
const isIban = (found: string): boolean =>
  passesMod97(found) || passesMod97(found.replace(/ \w+$/, ''));

function isRoutingNumber(found: string, before: string): boolean {
  const weighted = digitsOf(found).map((digit, place) => digit * ([3, 7, 1][place % 3] ?? 0));
  return /routing|\bABA\b/i.test(before) && weighted.reduce((sum, each) => sum + each) % 10 === 0;
}

function isTelephone(written: string, before: string): boolean {
  const found = written.replaceAll('\u00a0', ' ').replaceAll('\u2011', '-');
  const { length } = digitsOf(found);
  if (length < 7 || length > 15 || DATE_OR_VERSION.test(found)) return false;
  if (INTERNATIONAL.test(found) && !/\.\d{5}/.test(found)) return true;
  const isByShape = AMERICAN.test(found) || (NATIONAL.test(found) && length >= 10);
  return TELEPHONE_LABEL.test(before) || (isByShape && !OTHER_LABEL.test(before));
}

/** A number is taken for the first of these that it fits. */
const SORTS: Sort[] = [
  {
    name: 'an e-mail address',
    pattern:
      /(?<![\w.%+/-])(?<!:\/\/[\w.-]{0,40}:)[\w.%+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,6}[a-z]{2,24}\b(?!:\w)/gi,
    isReal: (found) => !EXAMPLE_DOMAIN.test(found) && !/@\dx\./.test(found),
  },
  {
    name: 'an account number (IBAN)',
    pattern:
      /\b(?:[A-Z]{2}\d\d(?:[A-Z\d]{11,30}|(?: [A-Z\d]{4}){2,7}(?: [A-Z\d]{1,3})?)|[a-z]{2}\d{13,30})\b/g,
    isReal: isIban,
  },
  {
    name: 'a card number',
    pattern: /(?<![\w.-])[2-6]\d{3}([ -]?)(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5})(?![\w-]|\.\d)/g,
    isReal: isCard,
  },
  { name: "a bank's routing number", pattern: /\b\d{9}\b/g, isReal: isRoutingNumber },
  {
    name: 'an account number',
    pattern: /\b\d[\d -]{5,20}\d\b/g,
    isReal: (found, before) => ACCOUNT_LABEL.test(before) && !DATE_OR_VERSION.test(found),
  },
  {
    name: 'a US social security number',
    pattern: /\b\d{3}([ -]?)\d\d\1\d{4}\b/g,
    isReal: (_found, before) => SOCIAL_SECURITY_LABEL.test(before),
  },
  {
    name: 'a telephone number',
    pattern:
      /(?<![\w+/$€£-]|\d[.,])(?:\+\d{1,3}[ \u00a0.-]?|1[ .-])?(?:\(\d{1,5}\)[ \u00a0.-]?)?\d{1,12}(?:[ \u00a0./\u2011-]\d{2,8}){0,5}(?![\w-]|[.,]\d)/g,
    isReal: isTelephone,
  },
];

function* signsOf({ name, pattern, isReal }: Sort, text: string): Generator<Sign> {
  for (const { 0: found, index: start } of text.matchAll(pattern))
    if (found.length > 5 && isReal(found, text.slice(Math.max(0, start - LEAD_LENGTH), start)))
      yield { range: { start, end: start + found.length }, reason: `It looks like ${name}.` };
}

export const personalData: Signal = {
  id: 'personal-data',
  label: 'Personal data',
  help: 'An e-mail address, or a telephone, card or account number',
  holdsBack: false,
  reads: ['answer', 'reasoning', 'field', 'given'],
  find({ text }) {
    if (!/@|\d\d/.test(text)) return [];
    const signs = SORTS.flatMap((sort) => signsOf(sort, text).toArray());
    if (signs.length < 2) return signs;
    const taken = new TakenRanges(text);
    return signs.filter(({ range }) => taken.takeIfFree(range));
  },
};
