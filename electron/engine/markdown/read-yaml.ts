import {
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type Node,
  type ParsedNode,
  type Scalar,
  type YAMLError,
  type YAMLMap,
} from 'yaml';
import { isDay } from '#shared/days.ts';
import type { QuickFix } from '#shared/findings.ts';
import { childPointer } from '#shared/json/pointer.ts';
import { isObject, type Json, type JsonObject } from '#shared/json/value.ts';
import type { TextRange } from '#shared/text.ts';
import { quote } from '#shared/wording.ts';
import { MAX_ALIASES, MAX_NESTING } from '../limits.ts';
import { errorAt, type Problem } from '../validation/problem.ts';
import { givenTwice, TOO_DEEP } from '../validation/read-json.ts';
import { parseLikePyyaml } from './pyyaml-syntax.ts';
import { PYYAML_TAGS, TIMESTAMP_FORMAT } from './yaml-scalars.ts';

export interface ReadYaml {
  /** For broken text, this is as much as could be made out. */
  value: Json;
  /** These point at unquoted dates, which `value` holds as text. */
  dates: string[];
  tree: ParsedNode | null;
  problems: Problem[];
}

const CORE_TAG = /^(!|tag:yaml\.org,2002:(str|int|float|bool|null|timestamp|map|seq))$/;

export const rangeOfNode = ({ range }: Node): TextRange => ({
  start: range?.[0] ?? 0,
  end: range?.[1] ?? 0,
});

/** Ends the reading, since going on would take unbounded time. */
class LimitPassed extends Error {
  readonly problem: Problem;

  constructor(message: string, node: Node) {
    super(message);
    this.problem = errorAt('limit', message, rangeOfNode(node));
  }
}

/**
 * Builds a document's value, and finds its problems with their places. The library's `toJS` cannot
 * do this: it throws at the first bad alias, with no place and no value, and its `maxAliasCount`
 * lets through both a list that holds itself and an alias bomb that is built on an empty list.
 */
class Converter {
  readonly dates: string[] = [];
  readonly problems: Problem[] = [];
  readonly #document: Document;
  #aliases = 0;

  constructor(document: Document) {
    this.#document = document;
  }

  convert(node: unknown, pointer: string, depth: number): Json {
    if (isAlias(node)) {
      if (++this.#aliases > MAX_ALIASES)
        throw new LimitPassed(`This passes the limit of ${MAX_ALIASES} YAML aliases.`, node);
      const target = node.resolve(this.#document);
      if (!target) {
        const message = `No anchor is named ${quote(node.source)}. Quote text that starts with "*".`;
        this.#report('syntax', message, node, pointer);
      }
      return this.convert(target, pointer, depth);
    }
    if (!isScalar(node) && !isMap(node) && !isSeq(node)) return null;
    if (node.tag && !CORE_TAG.test(node.tag)) {
      const message = `The tag ${quote(node.tag)} is not known. Quote text that starts with "!".`;
      this.#report('syntax', message, node, pointer);
    }
    if (isScalar(node)) return this.#scalar(node, pointer);
    if (depth >= MAX_NESTING) throw new LimitPassed(TOO_DEEP, node);
    return isMap(node)
      ? this.#mapping(node, pointer, depth + 1)
      : node.items.map((item, index) => this.convert(item, `${pointer}/${index}`, depth + 1));
  }

  #report(rule: string, message: string, node: Node, pointer: string): void {
    this.problems.push({ ...errorAt(rule, message, rangeOfNode(node)), pointer });
  }

  #scalar(node: Scalar, pointer: string): Json {
    const source = node.source ?? '';
    if (!source.isWellFormed())
      this.#report('encoding', 'This holds half of a character.', node, pointer);
    if (node.format === TIMESTAMP_FORMAT) {
      this.dates.push(pointer);
      if (source.length === 10 && !isDay(source))
        this.#report('syntax', `There is no day ${source}.`, node, pointer);
    }
    return node.value as Json;
  }

  #mapping(node: YAMLMap, pointer: string, depth: number): JsonObject {
    const own = new Map<string, Json>();
    const merged: [string, Json][] = [];
    for (const { key, value } of node.items) {
      if (!isScalar(key)) {
        const message = 'A key must be plain text. Quote text that starts with "{" or "[".';
        this.#report('syntax', message, node, pointer);
        continue;
      }
      const name = key.source ?? '';
      if (name === '<<' && key.type === 'PLAIN') {
        const sources = [this.convert(value, pointer, depth)].flat().filter(isObject);
        merged.push(...sources.reverse().flatMap((each) => Object.entries(each)));
        continue;
      }
      const place = childPointer(pointer, name);
      if (own.has(name)) this.#report('duplicate-key', givenTwice(name), key, place);
      own.set(name, this.convert(value, place, depth));
    }
    return Object.fromEntries([...merged, ...own]);
  }
}

/** `key: one: two` is the commonest slip, and has one certain repair. */
function quotingFix(text: string, offset: number): QuickFix | undefined {
  const start = text.lastIndexOf('\n', offset) + 1;
  const line = text.slice(start, start + 4000);
  const [, key, value] =
    /^([ -]*[\w-]+: +)([^"'[{|>\n][^\n]*?:(?: [^\n]*?)?) *(?:\n|$)/.exec(line) ?? [];
  if (key === undefined || value === undefined) return undefined;
  const from = start + key.length;
  const edit = { start: from, end: from + value.length, text: JSON.stringify(value) };
  return { title: 'Put it in quotation marks', edits: [edit] };
}

function syntaxProblem(text: string, { code, message, pos: [start, end] }: YAMLError): Problem {
  if (code === 'RESOURCE_EXHAUSTION') return errorAt('limit', TOO_DEEP, { start, end });
  const fix = code === 'BLOCK_AS_IMPLICIT_KEY' ? quotingFix(text, start) : undefined;
  const range = fix?.edits[0] ?? { start, end: Math.min(end, text.length) };
  const said = fix
    ? 'Text with a colon in it needs quotation marks.'
    : `This is not valid YAML. ${code === 'MULTIPLE_DOCS' ? 'It holds more than one document' : message}.`;
  return { ...errorAt('syntax', said, { start: range.start, end: range.end }), fix };
}

export const PARSING = {
  // The library's own search for repeated keys takes quadratic time.
  uniqueKeys: false,
  prettyErrors: false,
  resolveKnownTags: false,
};

/** Reads YAML 1.1 as PyYAML does. Pointers begin with `base`. */
export function readYaml(text: string, base = ''): ReadYaml {
  const document = parseLikePyyaml(text, {
    ...PARSING,
    schema: 'failsafe',
    customTags: PYYAML_TAGS,
  });
  return convertYaml(text, document, base);
}

export function convertYaml(text: string, document: Document.Parsed, base: string): ReadYaml {
  const converter = new Converter(document);
  const tree = document.contents;
  // After one fault, the parser's others are mostly its echoes.
  const syntax = document.errors.slice(0, 1).map((error) => syntaxProblem(text, error));
  try {
    const value = converter.convert(tree, base, 0);
    const problems = syntax.length > 0 ? syntax : converter.problems;
    return { value, tree, dates: converter.dates, problems };
  } catch (error) {
    if (!(error instanceof LimitPassed)) throw error;
    return { value: null, tree: null, dates: [], problems: [error.problem] };
  }
}
