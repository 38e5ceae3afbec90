import { z } from 'zod';
import type { AttachChoices, Attachment, AttachReport, ListedAttachment } from '../attachments.ts';
import { readingOptions } from '../reading-options.ts';
import { takes, text } from './operation.ts';
import { path } from './paths.ts';

const file = { path: path('import'), options: readingOptions.optional() };
const join = {
  ...file,
  on: text.min(1),
  to: text.min(1).optional(),
  query: text.optional(),
  prefix: text.optional(),
};

export const attachmentOperations = {
  readAttachChoices: takes(file).gives<AttachChoices>(),
  previewAttachment: takes(join).gives<AttachReport>(),
  /** Nothing changes when no row matches. */
  attachFile: takes(join).gives<AttachReport>(),
  listAttachments: takes({}).gives<ListedAttachment[]>(),
  detachFile: takes({ id: z.int() }).gives<Attachment>(),
};
