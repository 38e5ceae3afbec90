// Reads a Markdown file with YAML frontmatter. Every offset counts in the LF-normalised text.

import type { ParsedNode } from 'yaml';
import { isObject, type JsonObject } from '#shared/json/value.ts';
import { splitFrontmatter, withLineFeeds } from '#shared/markdown.ts';
import { errorAt, type Problem } from '../validation/problem.ts';
import { encodingProblem } from '../validation/syntax.ts';
import { closingProblem, mistypedClosing, mistypedOpening, openingProblem } from './fences.ts';
import { readYaml } from './read-yaml.ts';
import { type BodyScan, scanBody } from './scan-body.ts';

export interface MarkdownDocument extends BodyScan {
  text: string;
  /** Plain text has none. Where there are problems, it is what could be made out. */
  frontmatter?: JsonObject;
  tree: ParsedNode | null;
  /** These point at the unquoted dates in the frontmatter. */
  unquotedDates: string[];
  /** The closing line of the frontmatter starts here. */
  closingAt: number;
  body: string;
  /** These say why it cannot be read. */
  problems: Problem[];
}

export const FRONTMATTER = '/frontmatter';
export const OPENING_LINE = { start: 0, end: 3 };

const atOpening = (message: string): Problem => errorAt('syntax', message, OPENING_LINE);

function readFrontmatter(head: string): Partial<MarkdownDocument> {
  // The opening line is YAML too, and with it the parser's offsets are the file's.
  const { value, tree, dates, problems } = readYaml(head, FRONTMATTER);
  if (problems.length === 0 && value !== null && !isObject(value))
    problems.push(atOpening('The frontmatter must be a mapping, with one "key: value" a line.'));
  return { frontmatter: isObject(value) ? value : {}, tree, unquotedDates: dates, problems };
}

/** Its fields are still made out, because its `type` decides whether a scan takes the file. */
function readUnopened(text: string): Partial<MarkdownDocument> {
  const opening = mistypedOpening(text);
  if (!opening) return {};
  const { frontmatter } = readFrontmatter(opening.head);
  return { frontmatter, problems: [openingProblem(opening)] };
}

export function readMarkdown(original: string): MarkdownDocument {
  const text = withLineFeeds(original);
  const { state, closingAt, bodyAt } = splitFrontmatter(text);
  const body = text.slice(bodyAt);
  const document: MarkdownDocument = {
    text,
    body,
    closingAt,
    tree: null,
    unquotedDates: [],
    problems: [],
    ...scanBody(body, bodyAt),
    ...(state === 'closed' && readFrontmatter(text.slice(0, closingAt))),
    ...(state === 'none' && readUnopened(text)),
  };
  if (state === 'unclosed')
    document.problems = [
      atOpening('The frontmatter is never closed. End it with a line that is exactly "---".'),
    ];
  if (state !== 'none' && document.problems.length > 0) {
    const closing = mistypedClosing(state === 'closed' ? text.slice(0, closingAt) : text);
    if (closing) document.problems = [closingProblem(closing)];
  }
  if (!text.isWellFormed()) document.problems = [encodingProblem(text)];
  return document;
}

/** Gives the five keys that a schema receives. */
export function documentValue(document: MarkdownDocument): JsonObject {
  const { frontmatter = {}, body, headings, links, dates } = document;
  return {
    frontmatter,
    body,
    headings: headings.map(({ text }) => text),
    links: links.map(({ text }) => text),
    body_dates: [...new Set(dates.map(({ text }) => text))],
  };
}
