import { posix } from 'node:path';
import { WinnowError } from '#shared/errors.ts';
import { memoised } from '#shared/memoised.ts';
import { unicodeEscape } from '#shared/text.ts';
import { quote } from '#shared/wording.ts';
import { normaliseRef } from '../../../files/paths.ts';
import type { RootFiles } from '../../../files/root-files.ts';
import { OPENING_LINE } from '../../../markdown/document.ts';
import { fieldPointer } from '../../../markdown/places.ts';
import { firstBareTab } from '../../../markdown/pyyaml-syntax.ts';
import { BrokenSchema } from '../../../validation/schema-parts.ts';
import { stemOf, TYPES } from '../layout.ts';
import { schemaOfSpec } from '../types/resolve.ts';
import type { DocumentRule } from './rule.ts';

const MAX_TITLE = 100;
const MAX_STEM = 70;

export const titleLength: DocumentRule = {
  id: 'title-length',
  summary: `The title has at most ${MAX_TITLE} characters.`,
  check({ document: { title }, report }) {
    const length = [...(title?.text ?? '')].length;
    if (title && length > MAX_TITLE) {
      const message = `The title has ${length} characters, and may have ${MAX_TITLE}.`;
      report({ pointer: '/body', mark: { inText: title }, message });
    }
  },
};

export const nameLength: DocumentRule = {
  id: 'name-length',
  summary: `The file's name has at most ${MAX_STEM} characters before \`.md\`, unless it is a connect report.`,
  check({ path, identity, report }) {
    const length = [...stemOf(path)].length;
    if (length > MAX_STEM && stemOf(identity) !== stemOf(TYPES.connect)) {
      const message = `The file's name has ${length} characters before ".md", and may have ${MAX_STEM}.`;
      report({ pointer: '', mark: { inText: OPENING_LINE }, message });
    }
  },
};

/** PyYAML refuses control characters, and takes U+0085, U+2028 and U+2029 for line ends. */
const UNPORTABLE = /(?![\t\n])[\p{Cc}\u2028\u2029\uFFFE\uFFFF]/u;

export const portableYaml: DocumentRule = {
  id: 'portable-yaml',
  summary: 'The frontmatter has no tab or control character that PyYAML would refuse. A warning.',
  check({ document: { text, closingAt }, report }) {
    const head = text.slice(0, closingAt);
    const warnAt = (start: number, message: string): void => {
      const mark = { inText: { start, end: start + 1 } };
      report({ pointer: fieldPointer(), severity: 'warning', mark, message });
    };
    const tab = firstBareTab(head);
    if (tab !== undefined)
      warnAt(tab, 'Tools that use PyYAML refuse this tab. Use spaces, or put the text in quotes.');
    const control = UNPORTABLE.exec(head);
    if (control)
      warnAt(
        control.index,
        `Tools that use PyYAML refuse or misread this character. Remove it, or write ${unicodeEscape(control[0])} in double quotes.`,
      );
  },
};

/** Gives the path in a link. It is empty for an address, an absolute path or a place in this file. */
function linkedPath(target: string): string {
  if (/^([a-z][a-z0-9+.-]*:|\/)/i.test(target.trim())) return '';
  const path = target.trim().replace(/[?#].*/s, '');
  return path.replace(/(%[\da-f]{2})+/gi, (escapes) =>
    Buffer.from(escapes.replaceAll('%', ''), 'hex').toString(),
  );
}

const linkFaults = new WeakMap<RootFiles, Map<string, string>>();

function faultOfLink(files: RootFiles, folder: string, link: string): string {
  const linked = linkedPath(link);
  if (linked === '') return '';
  const target = normaliseRef(`${folder}/${linked}`);
  if (target === undefined) return 'out of the project';
  return files.exists(target) ? '' : 'to no file';
}

export const linkExists: DocumentRule = {
  id: 'link-exists',
  summary: 'Each relative link leads to a file or folder of the project. A warning.',
  check({ document, path, files, report }) {
    const folder = posix.dirname(path);
    const known = memoised(linkFaults, files, () => new Map<string, string>());
    for (const [index, link] of document.links.entries()) {
      const fault = memoised(known, `${folder}\n${link.text}`, () =>
        faultOfLink(files, folder, link.text),
      );
      if (!fault) continue;
      const message = `The link ${quote(link.text)} leads ${fault}.`;
      report({ severity: 'warning', pointer: `/links/${index}`, mark: { inText: link }, message });
    }
  },
};

export const typeDefinition: DocumentRule = {
  id: 'type-definition',
  summary: 'The schema that it names, and each that this refers to, exists and compiles.',
  only: TYPES.spec,
  check({ files, path, document, isSound, report }) {
    const pointer = fieldPointer('schema');
    try {
      if (isSound(pointer)) schemaOfSpec(files, path, document);
    } catch (error) {
      if (!(error instanceof BrokenSchema || error instanceof WinnowError)) throw error;
      const message = `The schema cannot be used: ${error.message.replace(/\.$/, '')}.`;
      report({ pointer, message });
    }
  },
};
