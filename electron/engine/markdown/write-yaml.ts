// Writes YAML that means the same in versions 1.1 and 1.2.
import { Document, Scalar, visit } from 'yaml';
import type { Json, JsonObject } from '#shared/json/value.ts';
import { unicodeEscape } from '#shared/text.ts';

const SAFE_UNQUOTED = /^(?!(y|n|yes|no|on|off|true|false|null|e\d+)$)[a-z]([\w./ -]*[\w.])?$/i;
/** YAML 1.1 takes some of these for line ends, and refuses the others. */
const UNPRINTABLE = /[\x7F-\x9F\u2028\u2029\uFEFF\uFFFE\uFFFF]/g;

/** Writes the value on one line. */
export function inlineYaml(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(inlineYaml).join(', ')}]`;
  if (typeof value === 'string' && SAFE_UNQUOTED.test(value)) return value;
  return JSON.stringify(value).replace(UNPRINTABLE, unicodeEscape);
}

/** Writes one key on each line, and ends in a line break. */
export function blockYaml(fields: JsonObject): string {
  const document = new Document(fields, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === 'string' && !SAFE_UNQUOTED.test(node.value))
        node.type = 'QUOTE_DOUBLE';
    },
  });
  return documentYaml(document);
}

export function textNode(text: string): Scalar {
  const node = new Scalar(text);
  node.type = SAFE_UNQUOTED.test(text) ? 'PLAIN' : 'QUOTE_DOUBLE';
  return node;
}

export function documentYaml(document: Document): string {
  const text = document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
  return text.replace(UNPRINTABLE, unicodeEscape);
}

export function withFrontmatter(fields: JsonObject, body: string): string {
  return `---\n${blockYaml(fields)}---\n\n${body.trim()}\n`;
}
