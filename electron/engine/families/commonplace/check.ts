// The one check of a typed document: for a saved file, an editor's text and a worker's answer alike.
import { WinnowError } from '#shared/errors.ts';
import { type Finding, isError } from '#shared/findings.ts';
import { isWithin } from '#shared/json/pointer.ts';
import { asText } from '#shared/json/value.ts';
import { memoised } from '#shared/memoised.ts';
import { likelyMeant, quote } from '#shared/wording.ts';
import { type MarkdownDocument, readMarkdown } from '../../markdown/document.ts';
import { fieldPointer, placeProblems } from '../../markdown/places.ts';
import { locateProblems, type Problem } from '../../validation/problem.ts';
import { BrokenSchema } from '../../validation/schema-parts.ts';
import {
  linkExists,
  nameLength,
  portableYaml,
  titleLength,
  typeDefinition,
} from './rules/any-document.ts';
import { connectSource, mergeTarget } from './rules/full-pass.ts';
import { oneVerdict, quoteAnchored, retainedFile } from './rules/review-result.ts';
import { passFinding, passKnown, passOnce, passOrder } from './rules/revision-plan.ts';
import type { DocumentContext, DocumentPlace, DocumentRule } from './rules/rule.ts';
import { type DocumentType, listTypes, resolveType } from './types/resolve.ts';
import { schemaProblems } from './types/schema-problems.ts';

export const DOCUMENT_RULES: DocumentRule[] = [
  titleLength,
  nameLength,
  portableYaml,
  linkExists,
  typeDefinition,
  oneVerdict,
  retainedFile,
  quoteAnchored,
  mergeTarget,
  connectSource,
  passKnown,
  passFinding,
  passOnce,
  passOrder,
];

export const TYPE_RULE = {
  id: 'type',
  summary: '`type` names a type spec whose schema can be used. Otherwise nothing more is checked.',
};

const TYPE = fieldPointer('type');
const identities = new WeakMap<DocumentPlace['files'], string[]>();

function unresolved(
  { frontmatter = {} }: MarkdownDocument,
  { files }: DocumentPlace,
  fault: string,
): Problem {
  const problem = { rule: TYPE_RULE.id, severity: 'error', pointer: TYPE } as const;
  if (frontmatter.type === undefined) {
    const message = 'The frontmatter has no "type". Add one, such as types/note.md.';
    return { ...problem, message };
  }
  const known = memoised(identities, files, () => listTypes(files).map(({ identity }) => identity));
  const spelled = asText(frontmatter.type);
  const meant = fault.startsWith('there is no') ? likelyMeant(spelled, known) : undefined;
  const message = `The type ${spelled && `${quote(spelled)} `}cannot be used, because ${fault}.`;
  if (!meant) return { ...problem, message };
  const fix = { title: `Change to ${quote(meant)}`, edit: { set: TYPE, value: meant } };
  return { ...problem, message: `${message} Did you mean ${quote(meant)}?`, fix };
}

function checkAs(
  { identity, schema, pinned }: DocumentType,
  document: MarkdownDocument,
  place: DocumentPlace,
): Problem[] {
  const problems = schema ? schemaProblems(document, schema, pinned) : [];
  const failing = problems.filter(isError).map(({ pointer }) => pointer);
  const isSound = (place: string): boolean => !failing.some((pointer) => isWithin(pointer, place));
  const fields = document.frontmatter ?? {};
  for (const { id, only = identity, check } of DOCUMENT_RULES) {
    if (only !== identity) continue;
    const report: DocumentContext['report'] = ({ severity = 'error', ...found }) => {
      problems.push({ ...found, rule: id, severity });
    };
    try {
      check({ ...place, document, fields, identity, isSound, report });
    } catch (error) {
      // A file that the rule needs cannot be read, which must not end the check of a whole folder.
      if (!(error instanceof WinnowError)) throw error;
      report({ pointer: '', message: error.message });
    }
  }
  return problems;
}

/** Gives problems that have no range yet. Text without frontmatter has no type, and no problems. */
export function documentProblems(document: MarkdownDocument, place: DocumentPlace): Problem[] {
  if (document.problems.length > 0 || !document.frontmatter) return document.problems;
  const resolved = resolveType(place.files, document.frontmatter.type, place.path);
  if ('fault' in resolved) return [unresolved(document, place, resolved.fault)];
  try {
    return checkAs(resolved.type, document, place);
  } catch (error) {
    if (!(error instanceof BrokenSchema)) throw error;
    return [unresolved(document, place, `its schema is broken: ${error.message}`)];
  }
}

export function toFindings(
  document: MarkdownDocument,
  text: string,
  problems: Problem[],
): Finding[] {
  return locateProblems(text, placeProblems(document, text, problems));
}

export function checkText(text: string, place: DocumentPlace): Finding[] {
  const document = readMarkdown(text);
  return toFindings(document, text, documentProblems(document, place));
}
