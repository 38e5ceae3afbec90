// Rewrites what Ajv reads otherwise than the standard, in words that both read alike. What has no such
// words is refused by name.
import { asList, asText, isObject, type Json, type JsonObject } from '#shared/json/value.ts';
import type { Draft } from './ajv.ts';
import { asksWhatIsEvaluated, OWN_COUNT } from './schema-evaluated.ts';
import { COUNTED_REF } from './schema-keywords.ts';
import { BrokenSchema, mapParts, partsOf, targetOf } from './schema-parts.ts';

type Files = ReadonlyMap<string, JsonObject>;
type Rewrite = (part: JsonObject) => JsonObject;

/** In draft-07, a `$ref` overrules each of these that stands beside it. */
const OVERRULED =
  /^(type|const|enum|format|pattern|multipleOf|(min|max)(imum|Length|Items|Properties)|exclusiveM(in|ax)imum|(additional|unique)Items|items|contains|required|(additional|pattern)Properties|properties|propertyNames|dependencies|if|then|else|not|(all|any|one)Of)$/;
/** With these, which items count as evaluated depends on the data, and Ajv loses track of that. */
const DATA_DEPENDENT = ['contains', 'anyOf', 'oneOf', 'if'];
/** What is overruled moves under this key, where refs can still lead to it. */
const SET_ASIDE = 'winnowOverruled';
const ANY_NUMBER = Number.MAX_SAFE_INTEGER;
const ROOT_ANCHORS = 'winnow-root';

const withAllOf = (part: JsonObject, more: Json): JsonObject => ({
  ...part,
  allOf: [...asList(part.allOf), more],
});

/** Ajv gives these a meaning, and the standard gives them none. */
const withoutExtensions: Rewrite = (part) => {
  for (const key of ['nullable', '$async', '$recursiveRef', '$recursiveAnchor'])
    if (!isObject(part[key])) delete part[key];
  return part;
};

/** Ajv passes over a property of this name. */
const withProtoAsPattern: Rewrite = (part) => {
  const { properties, patternProperties } = part;
  const own = isObject(properties) && Object.getOwnPropertyDescriptor(properties, '__proto__');
  if (!own) return part;
  const others = isObject(patternProperties) ? patternProperties : {};
  return { ...part, patternProperties: { ...others, '^(__proto__)$': own.value } };
};

function withRefAlone({ $ref, ...part }: JsonObject, own: JsonObject, files: Files): JsonObject {
  if (typeof $ref !== 'string') return $ref === undefined ? part : { ...part, $ref };
  const { overruled = [], kept = [] } = Object.groupBy(Object.entries(part), ([key]) =>
    OVERRULED.test(key) ? 'overruled' : 'kept',
  );
  const steps = $ref.split('/').map((step, at, all) => {
    const before = all.slice(0, at).join('/');
    const parent = before.includes('#') ? targetOf(before, own, files) : undefined;
    const isMoved = isObject(parent) && typeof parent.$ref === 'string' && OVERRULED.test(step);
    return isMoved ? `${SET_ASIDE}/${step}` : step;
  });
  const { $id: _, ...others } = Object.fromEntries(kept);
  return { ...others, $ref: steps.join('/'), [SET_ASIDE]: Object.fromEntries(overruled) };
}

const withCountedRef: Rewrite = (part) =>
  typeof part.$ref === 'string' ? { ...part, [COUNTED_REF]: true } : part;

/** Unless it has to count, Ajv gives an empty list the result of the list before it. */
function withCountedContains(part: JsonObject, isOld: boolean): JsonObject {
  if (part.contains === undefined) return part;
  const { minContains = 1, maxContains = ANY_NUMBER } = isOld ? {} : part;
  return { ...part, minContains, maxContains };
}

const withOwnCount: Rewrite = (part) =>
  Object.keys(part).length > 0 ? { ...part, [OWN_COUNT]: true } : part;

/** While only one part has its anchor, a dynamic ref can lead nowhere else than a plain one. */
function withPlainRef({ $dynamicRef: ref, ...part }: JsonObject, all: JsonObject[]): JsonObject {
  if (ref === undefined) return part;
  const [, name] = asText(ref).split('#');
  if (name && all.filter(({ $dynamicAnchor }) => $dynamicAnchor === name).length > 1)
    throw new BrokenSchema(
      `its $dynamicRef could lead to any of several parts with the $dynamicAnchor "${name}", which Winnow does not support. Use $ref`,
    );
  return withAllOf(part, withCountedRef({ $ref: ref }));
}

/** Ajv does not find an anchor on the root, so a part that refers to the root takes it. */
function withRootAnchorsMoved(schema: JsonObject): JsonObject {
  const { $anchor, $dynamicAnchor, ...root } = schema;
  const names = new Set([$anchor, $dynamicAnchor].filter((name) => typeof name === 'string'));
  if (names.size === 0) return schema;
  const moved = [...names].map((name) => [
    `${ROOT_ANCHORS}-${name}`,
    withCountedRef({ $anchor: name, $ref: '#' }),
  ]);
  const definitions = isObject(root.$defs) ? root.$defs : {};
  return { ...root, $defs: { ...definitions, ...Object.fromEntries(moved) } };
}

/** Gives the parts that always apply to the same value. A ref that is not followed may lead to any. */
function appliedWith(start: JsonObject, own: JsonObject, files: Files): JsonObject[] {
  const found = new Set([start]);
  for (const { $ref, $dynamicRef, allOf } of found) {
    const target = targetOf($ref, own, files);
    const isLost = $dynamicRef || ($ref && (target === undefined || !asText($ref).startsWith('#')));
    if (isLost) return [...files.values()].flatMap(partsOf);
    for (const next of [target, ...asList(allOf)].filter(isObject)) found.add(next);
  }
  return [...found];
}

function refuseUntrackedItems(schema: JsonObject, files: Files): void {
  const asking = partsOf(schema).filter(({ unevaluatedItems = true }) => unevaluatedItems !== true);
  for (const part of asking) {
    const near = appliedWith(part, schema, files);
    const keyword = DATA_DEPENDENT.find((key) => near.some((each) => key in each));
    if (keyword)
      throw new BrokenSchema(
        `it has unevaluatedItems together with ${keyword}, which Winnow does not support. Use items`,
      );
  }
}

export function rewrittenForAjv(
  files: Files,
  draftOf: (schema: JsonObject) => Draft,
): Map<string, JsonObject> {
  const all = [...files.values()].flatMap(partsOf);
  const countsEvaluated = asksWhatIsEvaluated(files);
  const rewritten = (schema: JsonObject): JsonObject => {
    const isOld = draftOf(schema) === 'draft-07';
    if (!isOld) refuseUntrackedItems(schema, files);
    const rewrites: Rewrite[] = [withoutExtensions, withProtoAsPattern];
    rewrites.push(
      (part) => (isOld ? withRefAlone(part, schema, files) : withPlainRef(part, all)),
      withCountedRef,
    );
    rewrites.push((part) => withCountedContains(part, isOld));
    if (countsEvaluated) rewrites.push(withOwnCount);
    const { $schema: _, ...root } = mapParts(schema, (part) =>
      rewrites.reduce((result, rewrite) => rewrite(result), part),
    );
    // The files beside it were found by the root's own `$id`.
    if (isOld) return schema.$id === undefined ? root : { ...root, $id: schema.$id };
    return withRootAnchorsMoved(root);
  };
  return new Map([...files].map(([uri, schema]) => [uri, rewritten(schema)]));
}
