// A plan as a form. The text stays the authority: the form changes only what the person changed,
// so comments, other keys and the body are kept.
import { isDeepStrictEqual } from 'node:util';
import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Scalar,
  visit,
  YAMLMap,
  YAMLSeq,
} from 'yaml';
import { z } from 'zod';
import { refuse } from '#shared/errors.ts';
import type { PlanChoices, PlanForm } from '#shared/families/commonplace/runs.ts';
import { type MarkdownDocument, readMarkdown } from '../../../markdown/document.ts';
import { parseLikePyyaml } from '../../../markdown/pyyaml-syntax.ts';
import { PARSING } from '../../../markdown/read-yaml.ts';
import { documentYaml, textNode } from '../../../markdown/write-yaml.ts';
import { RESULTS } from '../layout.ts';
import { storedResults } from '../review/table.ts';
import type { Run } from '../runs/run.ts';
import { passCatalog } from './catalog.ts';

const anyText = z.string().nullish();

/** The form can show these shapes, whether or not they make a valid plan. */
const planFields = z.object({
  purpose: anyText,
  defend: z.array(z.string()).nullish(),
  passes: z.array(z.object({ pass: anyText, scope: anyText, finding: anyText })).nullish(),
  stop: anyText,
});

export function planChoices({ files, record: { note } }: Run): PlanChoices {
  const results = storedResults(files, note).get(note) ?? [];
  return {
    passes: Array.from(passCatalog(files).values(), ({ name, description, answersFinding }) => ({
      name,
      description,
      answersFinding,
    })),
    results: results.map((path) => ({
      path,
      label: path.slice(`${RESULTS}${note}/`.length, -'.md'.length),
    })),
  };
}

/** Every value but null is kept as the text that it was written in, so that `010` stays `010`. */
function editableYaml({ text, closingAt }: MarkdownDocument): Document {
  const options = { ...PARSING, schema: 'failsafe', customTags: ['null' as const] };
  return parseLikePyyaml(text.slice(0, closingAt), options);
}

/** With these, a change in one place would show in another. */
function sharesValues(yaml: Document): boolean {
  let isShared = false;
  visit(yaml, {
    Node(key, node) {
      if (node.anchor || (key === 'key' && isScalar(node) && node.value === '<<')) isShared = true;
    },
  });
  return isShared;
}

export function readPlanForm(text: string): { form: PlanForm } | { obstacle: string } {
  const document = readMarkdown(text);
  const [problem] = document.problems;
  if (problem) return { obstacle: problem.message };
  const yaml = editableYaml(document);
  if (!isMap(yaml.contents)) return { obstacle: 'It has no frontmatter with fields.' };
  if (sharesValues(yaml)) return { obstacle: 'It uses YAML anchors or merges.' };
  const { data, error } = planFields.safeParse(document.frontmatter);
  if (!data)
    return { obstacle: `The value at ${error.issues[0]?.path.join('.')} is of the wrong kind.` };
  const form = {
    purpose: data.purpose ?? '',
    defend: (data.defend ?? []).map((claim, from) => ({ from, claim })),
    passes: (data.passes ?? []).map(({ pass, scope, finding }, from) => ({
      from,
      pass: pass ?? '',
      scope: scope ?? '',
      finding: finding ?? '',
    })),
    stop: data.stop ?? null,
    body: document.body,
  };
  return { form };
}

function withCommentsOf<Next extends Scalar | YAMLSeq>(earlier: unknown, next: Next): Next {
  if (!isNode(earlier)) return next;
  next.comment = earlier.comment;
  next.commentBefore = earlier.commentBefore;
  next.spaceBefore = earlier.spaceBefore;
  return next;
}

function setText(map: YAMLMap, key: string, text: string | null): void {
  const node = text === null ? new Scalar(null) : textNode(text);
  map.set(key, withCommentsOf(map.get(key, true), node));
}

/** `nodeOf` is given each entry with the node that it came from, if any. */
function setList<Entry extends { from?: number }>(
  map: YAMLMap,
  key: string,
  entries: Entry[],
  nodeOf: (entry: Entry, earlier: unknown) => unknown,
): void {
  const earlier = map.get(key, true);
  const items = isSeq(earlier) ? earlier.items : [];
  const list = withCommentsOf(earlier, new YAMLSeq());
  const [first] = items;
  // The parser gives a comment above the first item to the list, but it must move with the item.
  if (isNode(first) && entries.some(({ from }) => from === 0)) {
    first.commentBefore ??= list.commentBefore;
    if (first.commentBefore === list.commentBefore) list.commentBefore = undefined;
  }
  list.items = entries.map((entry) => nodeOf(entry, items[entry.from ?? -1]));
  map.set(key, list);
}

function passNode(entry: PlanForm['passes'][number], earlier: unknown, was: PlanForm): YAMLMap {
  const map = isMap(earlier) ? earlier : new YAMLMap();
  const before = was.passes[entry.from ?? -1];
  for (const key of ['pass', 'scope', 'finding'] as const) {
    if (entry[key] === before?.[key]) continue;
    if (entry[key] === '' && key !== 'pass') map.delete(key);
    else setText(map, key, entry[key]);
  }
  return map;
}

export function withPlanForm(text: string, form: PlanForm): string {
  const reading = readPlanForm(text);
  if ('obstacle' in reading) refuse(`The form cannot change this plan. ${reading.obstacle}`);
  const was = reading.form;
  if (isDeepStrictEqual(form, was)) return text;
  const yaml = editableYaml(readMarkdown(text));
  const fields = yaml.contents as YAMLMap;
  const isDue = (key: keyof PlanForm): boolean =>
    !fields.has(key) || !isDeepStrictEqual(form[key], was[key]);
  if (isDue('purpose')) setText(fields, 'purpose', form.purpose);
  if (isDue('defend'))
    setList(fields, 'defend', form.defend, ({ from = -1, claim }, earlier) =>
      claim === was.defend[from]?.claim ? earlier : withCommentsOf(earlier, textNode(claim)),
    );
  if (isDue('passes'))
    setList(fields, 'passes', form.passes, (entry, earlier) => passNode(entry, earlier, was));
  if (isDue('stop')) setText(fields, 'stop', form.stop);
  return `${documentYaml(yaml)}---\n${form.body}`;
}
