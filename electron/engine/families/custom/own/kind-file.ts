// A kind file is a record too, so it has the editor, live findings and a history.
import schema from '#schemas/custom/kind-file.schema.json' with { type: 'json' };
import { KIND_FILE_SUFFIX, type KindDefinition } from '#shared/families/custom/kind-file.ts';
import { asText, type JsonObject } from '#shared/json/value.ts';
import { quote } from '#shared/wording.ts';
import type { KindFiles } from '../../../family.ts';
import type { Kind } from '../../../kind.ts';
import { describeBroken } from '../../../validation/json-schema.ts';
import type { Rule } from '../../../validation/rule.ts';
import { BrokenSchema } from '../../../validation/schema-parts.ts';
import { schemaViolations } from '../../../validation/schemas.ts';
import { ownKind } from './own-kind.ts';
import { schemaOf } from './own-rules.ts';

const SCHEMAS = { main: schema as JsonObject, referenced: [] };

/** One with a broken schema still counts, so that its records say so and keep their place. */
export function isDefinition(value: JsonObject): value is KindDefinition {
  return schemaViolations(SCHEMAS, value).length === 0 && !clashIn(value);
}

const nameOf = (value: JsonObject): string => `kind:${asText(value.name)}`;

const kindName = (isBuiltIn: (name: string) => boolean): Rule => ({
  id: 'kind-name',
  summary: "The name is not one of Winnow's own, and no other kind file gives it another meaning.",
  reads: ['/name'],
  check({ record, named, report }) {
    const name = asText(record.name);
    const others = named(nameOf(record), { exceptOwn: true });
    const differing = others.find(({ value }) => JSON.stringify(value) !== JSON.stringify(record));
    if (isBuiltIn(name)) {
      const message = `Winnow has a kind ${quote(name)} of its own. Choose another name.`;
      report({ pointer: '/name', message });
    } else if (differing) {
      const message = `${differing.path} defines ${quote(name)} differently. Only the one imported first is used.`;
      report({ pointer: '/name', message });
    }
  },
});

/** Gives a key that says again where the answer is. Such a kind file has no one meaning. */
function clashIn(value: JsonObject): [string, string] | undefined {
  const outputs = ['raw_output', 'parsed_output'];
  const excluded = { conversation: ['prompt', 'answers', ...outputs], answers: outputs };
  for (const [key, others] of Object.entries(excluded)) {
    const other = others.find((each) => key in value && each in value);
    if (other) return [key, other];
  }
  return undefined;
}

const clashingPlaces: Rule = {
  id: 'clashing-places',
  summary: 'A conversation stands alone, and several answers have no raw or parsed output.',
  reads: [],
  check({ record, report }) {
    const [key, other] = clashIn(record) ?? [];
    if (key && other) {
      const message = `${quote(other)} cannot go with ${quote(key)}. Keep one of them.`;
      report({ pointer: `/${other}`, message });
    }
  },
};

const brokenSchema: Rule = {
  id: 'broken-schema',
  summary: 'The schema is valid, and refers to nothing outside itself.',
  reads: ['/name', '/schema'],
  check({ record, report }) {
    const compiled = schemaOf(record as KindDefinition);
    if (compiled instanceof BrokenSchema)
      report({ pointer: '/schema', message: describeBroken(compiled) });
  },
};

function kindFileKind(isBuiltIn: (name: string) => boolean): Kind {
  return {
    name: 'kind-file',
    label: 'Kind file',
    pluralLabel: 'Kind files',
    version: 1,
    checks: { schemas: SCHEMAS, rules: [kindName(isBuiltIn), clashingPlaces, brokenSchema] },
    links: { names: (value) => [nameOf(value)], seeks: (value) => [nameOf(value)] },
    display: {
      columns: [{ id: 'defines', label: 'Defines', pointer: '/name' }],
      excerpt: (value) => asText(value.label),
      searchText: (value) => `${asText(value.name)} ${asText(value.label)}`,
    },
  };
}

/** The kind that asks the most of a record has the first claim to it. */
function demands({ recognise }: KindDefinition): number {
  return recognise.has.length + 2 * Object.keys(recognise.equals ?? {}).length;
}

export function kindFiles(isBuiltIn: (name: string) => boolean): KindFiles {
  return {
    kind: kindFileKind(isBuiltIn),
    suffix: KIND_FILE_SUFFIX,
    isKindFile: (value) => Object.hasOwn(value, 'winnow_kind'),
    // Of two with one name, the first counts.
    usable: (values) =>
      values
        .filter(isDefinition)
        .filter(({ name }) => !isBuiltIn(name))
        .filter(({ name }, index, all) => all.findIndex((each) => each.name === name) === index),
    define: (usable: KindDefinition[]) =>
      usable.toSorted((a, b) => demands(b) - demands(a)).map(ownKind),
  };
}
