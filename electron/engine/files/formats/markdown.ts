import { isMarkdownName, opensFrontmatter, withLineFeeds } from '#shared/markdown.ts';
import { mistypedOpening } from '../../markdown/fences.ts';
import { STANDARD_INPUT } from '../paths.ts';
import type { TextFormat } from './format.ts';
import { jsonDocument } from './json-document.ts';

export const markdown: TextFormat = {
  ...jsonDocument,
  extensions: ['md'],
  // JSON is read as JSON under any name. Standard input has no name, so there its first line tells.
  claims({ name, head }) {
    if (name === STANDARD_INPUT)
      return opensFrontmatter(head) || mistypedOpening(withLineFeeds(head)) !== undefined;
    return isMarkdownName(name) && !/^\s*(\[\s*)?\{\s*"/.test(head);
  },
};
