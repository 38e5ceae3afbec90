// Turns Ajv's errors into problems: one for each mistake, in plain words, with a fix where certain.

import type { ErrorObject } from 'ajv';
import { childPointer, describePointer } from '#shared/json/pointer.ts';
import { isObject, type Json } from '#shared/json/value.ts';
import { memoised } from '#shared/memoised.ts';
import { countOf, likelyMeant, listOf, quote } from '#shared/wording.ts';
import type { Problem } from './problem.ts';

/** `spoils` lists every place whose value cannot be trusted because of the problem. */
export interface Violation {
  problem: Problem;
  spoils: string[];
}

type Wording = Pick<Problem, 'message' | 'fix' | 'mark'>;

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  integer: 'a whole number',
  number: 'a number',
  null: 'null',
};

function describeValue(value: unknown): string {
  if (typeof value === 'string') return `the text ${quote(value)}`;
  if (Array.isArray(value)) return 'a list';
  return isObject(value) ? 'an object' : String(value);
}

function changeTo(pointer: string, value: Json | undefined): Problem['fix'] {
  if (value === undefined) return undefined;
  const title = Array.isArray(value) ? 'Make it a list' : `Change to ${JSON.stringify(value)}`;
  return { title, edit: { set: pointer, value } };
}

/** Gives the value of the wanted type that a text spells, as "true" spells true. */
function valueSpelledBy(data: unknown, types: string[]): Json | undefined {
  if (typeof data !== 'string') return undefined;
  const word = data.trim().toLowerCase();
  if (types.includes('boolean') && /^(true|false)$/.test(word)) return word === 'true';
  if (types.includes('integer') && /^-?\d{1,15}$/.test(word)) return Number(word);
  if (types.includes('array')) return word === '' ? [] : [data];
  return undefined;
}

function wrongType({ instancePath, data, params }: ErrorObject): Wording {
  const types: string[] = [params.type].flat();
  const names = types.map((type) => TYPE_NAMES[type] ?? type);
  const meant = valueSpelledBy(data, types);
  const hint =
    meant === undefined || Array.isArray(meant) ? '' : ` Write ${meant} without quotation marks.`;
  return {
    message: `Expected ${listOf(names, 'or')} for ${describePointer(instancePath)}, but found ${describeValue(data)}.${hint}`,
    fix: changeTo(instancePath, meant),
  };
}

function notAllowed({ instancePath, data }: ErrorObject, allowed: Json[]): Wording {
  const words = allowed.filter((value) => typeof value === 'string');
  const likely = typeof data === 'string' ? likelyMeant(data, words) : undefined;
  const shown = typeof data === 'string' ? quote(data) : describeValue(data);
  const choices = allowed.map((value) => JSON.stringify(value));
  const open = choices.length > 0 ? `Use ${listOf(choices, 'or')}.` : 'Its schema allows no value.';
  const advice = likely ? `Did you mean ${quote(likely)}?` : open;
  const spelled = valueSpelledBy(data, ['boolean', 'integer']);
  const fault = data === '' ? 'is still empty' : `cannot be ${shown}`;
  return {
    message: `The value of ${describePointer(instancePath)} ${fault}. ${advice}`,
    // Flipping false to true would change a claim, so only a misspelling is repaired.
    fix: changeTo(instancePath, likely ?? allowed.find((value) => value === spelled)),
  };
}

const FORMATS: Record<string, string> = {
  date: 'a real date like 2027-01-31',
  'date-time': 'a time with its offset, like 2027-01-31T09:30:00Z,',
};

function formAskedFor({ keyword, params, parentSchema }: ErrorObject): string | undefined {
  if (keyword === 'format') return FORMATS[params.format];
  return keyword === 'pattern' ? parentSchema?.title : undefined;
}

function describeValueError(error: ErrorObject): string {
  const { keyword, params, instancePath } = error;
  const place = describePointer(instancePath);
  if (keyword === 'minLength' && params.limit === 1) return `There is no text in ${place}.`;
  if (keyword === 'maxLength')
    return `The text of ${place} may have at most ${countOf(params.limit, 'character')}.`;
  if (keyword === 'minItems')
    return `The list ${place} needs at least ${countOf(params.limit, 'item')}.`;
  if (keyword === 'contains') {
    const most =
      params.maxContains < Number.MAX_SAFE_INTEGER ? ` and at most ${params.maxContains}` : '';
    return `The list ${place} needs at least ${countOf(params.minContains, 'item')}${most} of the form that its schema asks for.`;
  }
  if (keyword === 'maximum') return `The value of ${place} must be ${params.limit} or less.`;
  if (keyword === 'minimum') return `The value of ${place} must be ${params.limit} or more.`;
  const form = formAskedFor(error);
  if (form) return `Expected ${form} for ${place}, but found ${describeValue(error.data)}.`;
  if (keyword === 'anyOf' || keyword === 'oneOf')
    return `The value of ${place} must have one of the forms that its schema allows.`;
  return `The value of ${place} ${error.message}.`;
}

function wordValueError(error: ErrorObject): Wording {
  if (error.keyword === 'type') return wrongType(error);
  if (error.keyword === 'enum') return notAllowed(error, error.params.allowedValues);
  if (error.keyword === 'const') return notAllowed(error, [error.params.allowedValue]);
  return { message: describeValueError(error) };
}

function violation(pointer: string, wording: Wording, ...alsoSpoils: string[]): Violation {
  const problem: Problem = { rule: 'schema', severity: 'error', pointer, ...wording };
  return { problem, spoils: [pointer, ...alsoSpoils] };
}

/** Pairs each unknown key of an object with the absent key that it is probably a slip for. */
function misspeltKeys({ data, parentSchema }: ErrorObject): [typed: string, meant: string][] {
  if (!isObject(data)) return [];
  const known = Object.keys(parentSchema?.properties ?? {});
  const absent = known.filter((key) => !Object.hasOwn(data, key));
  return Object.keys(data).flatMap((typed): [string, string][] => {
    const meant = known.includes(typed) ? undefined : likelyMeant(typed, absent);
    return meant ? [[typed, meant]] : [];
  });
}

function keyViolation(error: ErrorObject, slips: [string, string][]): Violation {
  const { instancePath: parent, keyword, params } = error;
  const key: string = params.missingProperty ?? params.additionalProperty;
  const [typed, meant] = slips.find((pair) => pair.includes(key)) ?? [];
  if (typed !== undefined && meant !== undefined) {
    const pointer = childPointer(parent, typed);
    const message = `${quote(typed)} is not a known key. Did you mean ${quote(meant)}?`;
    const fix = { title: `Rename to ${quote(meant)}`, edit: { rename: pointer, key: meant } };
    return violation(pointer, { message, mark: 'key', fix }, childPointer(parent, meant));
  }
  const place = describePointer(parent);
  const wording: Wording =
    keyword === 'required'
      ? { message: `${quote(key)} is missing from ${place}.` }
      : { message: `${quote(key)} is not a known key of ${place}.`, mark: 'key' };
  return violation(childPointer(parent, key), wording);
}

const isAboutKey = ({ keyword }: ErrorObject): boolean =>
  keyword === 'required' || keyword === 'additionalProperties';

export function violationOf(error: ErrorObject, slips?: [string, string][]): Violation {
  return isAboutKey(error)
    ? keyViolation(error, slips ?? misspeltKeys(error))
    : violation(error.instancePath, wordValueError(error));
}

export function toViolations(errors: ErrorObject[]): Violation[] {
  const slipsByObject = new Map<string, [string, string][]>();
  const byPointer = new Map<string, Violation>();
  // A condition only repeats what its branch has reported.
  for (const error of errors.filter(({ keyword }) => keyword !== 'if')) {
    const slips = isAboutKey(error)
      ? memoised(slipsByObject, error.instancePath, () => misspeltKeys(error))
      : [];
    const found = violationOf(error, slips);
    if (!byPointer.has(found.problem.pointer)) byPointer.set(found.problem.pointer, found);
  }
  return [...byPointer.values()];
}
