// Steps whose answer is the whole note, edited. It stays a private candidate until it is published.
import { isDeepStrictEqual } from 'node:util';
import { isError } from '#shared/findings.ts';
import { quote } from '#shared/wording.ts';
import { type MarkdownDocument, readMarkdown } from '../../../markdown/document.ts';
import { fieldPointer } from '../../../markdown/places.ts';
import type { Problem } from '../../../validation/problem.ts';
import { documentProblems } from '../check.ts';
import type { Run } from './run.ts';
import { commonInputs, judgeText, type Step } from './step.ts';

const PRESERVED = ['title', 'type', 'brief'];
const VERIFIED = 'user-verified';

function outOfBounds(pointer: string, message: string, fix?: Problem['fix']): Problem {
  return { rule: 'edit-bounds', severity: 'error', pointer, message, fix };
}

function changedFields(
  before: MarkdownDocument,
  after: MarkdownDocument,
  isCopyedit: boolean,
): Problem[] {
  const was = before.frontmatter ?? {};
  const is = after.frontmatter ?? {};
  const keys = isCopyedit ? new Set([...Object.keys(was), ...Object.keys(is)]) : PRESERVED;
  return [...keys]
    .filter((key) => key !== VERIFIED && !isDeepStrictEqual(was[key], is[key]))
    .map((key) => {
      const pointer = fieldPointer(key);
      const value = was[key];
      const edit = value === undefined ? { remove: pointer } : { set: pointer, value };
      const message = `${isCopyedit ? 'A copyedit' : 'An edit'} cannot change ${quote(key)}.`;
      return outOfBounds(pointer, message, { title: 'Put it back', edit });
    });
}

function changedTitle({ title }: MarkdownDocument, after: MarkdownDocument): Problem[] {
  if (title?.text === after.title?.text) return [];
  const message = title
    ? `An edit must keep the title ${quote(title.text)}.`
    : 'An edit cannot add a title.';
  const fix = title &&
    after.title && { title: 'Put it back', edits: [{ ...after.title, text: `# ${title.text}` }] };
  return [outOfBounds('/body', message, fix)];
}

function unearnedVerification(start: MarkdownDocument, after: MarkdownDocument): Problem[] {
  const isEarned = start.frontmatter?.[VERIFIED] !== undefined && start.body === after.body;
  if (after.frontmatter?.[VERIFIED] === undefined || isEarned) return [];
  const pointer = fieldPointer(VERIFIED);
  const fix = { title: 'Remove it', edit: { remove: pointer } };
  return [
    outOfBounds(pointer, `Nobody has verified this body, so ${quote(VERIFIED)} must go.`, fix),
  ];
}

/** What is wrong with an edited note. Each error that the note had at the start excuses one, which becomes a warning. */
export function editProblems(
  run: Run,
  before: string,
  after: MarkdownDocument,
  isCopyedit = false,
): Problem[] {
  if (after.problems.length > 0) return after.problems;
  const place = { files: run.files, path: run.record.note };
  const start = readMarkdown(run.startText);
  const identity = ({ rule, message }: Problem): string => `${rule} ${message}`;
  const inherited = Map.groupBy(documentProblems(start, place).filter(isError), identity);
  const bounds = [
    ...changedFields(readMarkdown(before), after, isCopyedit),
    ...changedTitle(start, after),
    ...unearnedVerification(start, after),
  ];
  if (after.body.trim() === '' && start.body.trim() !== '')
    bounds.push(outOfBounds('/body', 'An edit cannot empty the note.'));
  const own = documentProblems(after, place).filter(
    ({ pointer }) => !bounds.some((bound) => bound.pointer === pointer),
  );
  const excuse = (problem: Problem): Problem =>
    inherited.get(identity(problem))?.pop() ? { ...problem, severity: 'warning' } : problem;
  return [...bounds, ...own.map(excuse)];
}

export function editStep(
  run: Run,
  step: Pick<Step, 'name' | 'label' | 'help' | 'inputs' | 'isOptional' | 'canSkip'> & {
    before: string;
  },
  { isCopyedit = false } = {},
): Step {
  return {
    ...step,
    takes: 'edit',
    isReopenable: true,
    intended: run.record.note,
    inputs: [...commonInputs(run), ...step.inputs],
    template: () => step.before,
    judge: ({ text }) =>
      judgeText(text, (after) => editProblems(run, step.before, after, isCopyedit)),
  };
}
