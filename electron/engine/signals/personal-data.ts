import type { Sign, Signal } from './signal.ts';

interface Sort {
  name: string;
  pattern: RegExp;
  /** `before` is the text that leads up to the match. */
  isReal(found: string, before: string): boolean;
}

const MOST_SIGNS = 20;
const LEAD_LENGTH = 40;
/** RFC 2606 keeps these names for examples. */
const EXAMPLE_DOMAIN = /[@.]example\.(?:com|org|net)$|\.(?:example|test|invalid|localhost)$/i;
const ABOUT_TELEPHONES =
  /phone|\btel\b|t[eé]l[eé]|mobile|\bcell\b|\bcall\b|\bfax\b|whatsapp|handy|тел|电话|手机|電話|전화/i;

const digitsOf = (text: string): number[] => Array.from(text.replace(/\D/g, ''), Number);

/** This is Luhn's check, of ISO/IEC 7812. */
function passesLuhn(digits: number[]): boolean {
  const doubled = digits.toReversed().map((digit, place) => (place % 2 === 0 ? digit : digit * 2));
  return doubled.reduce((sum, each) => sum + (each > 9 ? each - 9 : each), 0) % 10 === 0;
}

function isCard(found: string): boolean {
  const digits = digitsOf(found);
  // One long number in ten passes the check, so it must also begin as a known card does.
  const isOfIssuer =
    /^(?:4\d{15}|(?:5[1-5]|2[2-7]|35|6[025])\d{14}|3[47]\d{13}|3[068]\d{12})$/.test(
      digits.join(''),
    );
  return isOfIssuer && passesLuhn(digits);
}

/** This is the check of ISO 13616. */
function isIban(found: string): boolean {
  const plain = found.replaceAll(' ', '');
  const moved = Array.from(plain.slice(4) + plain.slice(0, 4), (sign) => Number.parseInt(sign, 36));
  return plain.length >= 15 && BigInt(moved.join('')) % 97n === 1n;
}

function isRoutingNumber(found: string, before: string): boolean {
  const weighted = digitsOf(found).map((digit, place) => digit * ([3, 7, 1][place % 3] ?? 0));
  return /routing|\bABA\b/i.test(before) && weighted.reduce((sum, each) => sum + each) % 10 === 0;
}

function isTelephone(found: string, before: string): boolean {
  const { length } = digitsOf(found);
  if (
    length < 7 ||
    length > 15 ||
    /^\d{4}[-./]\d\d[-./]\d\d|^\d\d?[-./]\d\d?[-./]\d{4}$/.test(found)
  )
    return false;
  const isAmerican = /^(?:1[ .-])?(?:\([2-9]\d\d\) ?\d{3}[ .-]|[2-9]\d\d([.-])\d{3}\1)\d{4}$/.test(
    found,
  );
  const isInternational = /^\+[1-9]/.test(found) && length >= 10 && !/\.\d{5}/.test(found);
  return isAmerican || isInternational || ABOUT_TELEPHONES.test(before);
}

/** A number is taken for the first of these that it fits. */
const SORTS: Sort[] = [
  {
    name: 'an e-mail address',
    pattern: /(?<![\w.%+/:-])[\w.%+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,6}[a-z]{2,24}\b(?!:\w)/gi,
    isReal: (found) => !EXAMPLE_DOMAIN.test(found) && !/@\dx\./.test(found),
  },
  {
    name: 'an account number (IBAN)',
    pattern: /\b[A-Z]{2}\d\d(?:[A-Z\d]{11,30}|(?: [A-Z\d]{4}){2,7}(?: \d{1,3})?)\b/g,
    isReal: isIban,
  },
  {
    name: 'a card number',
    pattern: /(?<![\w.-])[2-6]\d{3}([ -]?)(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5})(?![\w-]|\.\d)/g,
    isReal: isCard,
  },
  { name: "a bank's routing number", pattern: /\b\d{9}\b/g, isReal: isRoutingNumber },
  {
    name: 'a telephone number',
    pattern:
      /(?<![\w+.,/$€£-])(?:\+\d{1,3}[ .-]?|1[ .-])?(?:\(\d{1,5}\)[ .-]?)?\d{1,12}(?:[ ./-]\d{2,8}){0,5}(?![\w-]|[.,]\d)/g,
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
    const signs: Sign[] = [];
    const isNew = ({ range }: Sign): boolean =>
      !signs.some((other) => other.range.start < range.end && range.start < other.range.end);
    for (const sort of SORTS)
      signs.push(...signsOf(sort, text).take(MOST_SIGNS).filter(isNew).toArray());
    return signs;
  },
};
