// Mends how Ajv counts the keys that a schema has evaluated, on which `unevaluatedProperties` rests.
import { _, type Ajv, type CodeKeywordDefinition, Name } from 'ajv';
import type { JsonObject } from '#shared/json/value.ts';
import { partsOf } from './schema-parts.ts';

/** It stands in each part of a schema that asks what is evaluated. */
export const OWN_COUNT = 'winnowOwnCount';

export const asksWhatIsEvaluated = (files: ReadonlyMap<string, JsonObject>): boolean =>
  [...files.values()]
    .flatMap(partsOf)
    .some((part) => 'unevaluatedProperties' in part || 'unevaluatedItems' in part);

/** Ajv would begin the count inside a branch, which may not run, and take "valueOf" for counted. */
const ownCount: CodeKeywordDefinition = {
  keyword: OWN_COUNT,
  before: '$ref',
  code({ gen, it }) {
    if (!(it.props instanceof Name)) it.props = gen.var('props', _`Object.create(null)`);
  },
};

/** Ajv's own counts what a condition evaluates even when it fails, and skips one without branches. */
const condition: CodeKeywordDefinition = {
  keyword: 'if',
  trackErrors: true,
  code(context) {
    const { gen, parentSchema } = context;
    const holds = gen.name('holds');
    const test = { keyword: 'if', compositeRule: true, createErrors: false } as const;
    context.mergeValidEvaluated(context.subschema(test, holds), holds);
    context.reset();
    const isValid = gen.let('valid', true);
    const branch = (keyword: string) => (): void => {
      if (parentSchema[keyword] === undefined) return;
      const passes = gen.name('passes');
      context.mergeValidEvaluated(context.subschema({ keyword }, passes), passes);
      gen.assign(isValid, passes);
    };
    gen.if(holds, branch('then'), branch('else'));
    context.pass(isValid, () => context.error(true));
  },
};

export function countEvaluated(ajv: Ajv): void {
  ajv.addKeyword(ownCount).removeKeyword('if').addKeyword(condition);
}
