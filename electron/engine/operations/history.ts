import { toEditorText } from '../files/editor-text.ts';
import { parseStoredReview } from '../review/stored-review.ts';
import { inWorkspace } from './handler.ts';
import { whenRubricsAreReady } from './rubrics.ts';
import { type Change, writeRecord } from './write.ts';

export const historyHandlers = inWorkspace({
  listHistory({ store }, { key }) {
    const { sourceHash } = store.records.get(key);
    const headers = store.revisions.history(key).map((header) => ({
      ...header,
      correction: parseStoredReview(header.storedReview).correction?.text,
    }));
    // A corrected revision has the file's text too, but must not suggest that the file is corrected.
    const withSourceText = headers.filter(({ hash }) => hash === sourceHash);
    const inSource =
      withSourceText.findLast(({ correction }) => correction === undefined) ??
      withSourceText.at(-1);
    return headers.map((header) => {
      const { number: revision, at, author, action, reason, status, correction } = header;
      return {
        revision,
        at,
        author,
        action,
        reason,
        status,
        inSource: header === inSource,
        correction,
      };
    });
  },

  readRevision: ({ store }, { key, revision }) =>
    toEditorText(store.revisions.get(key, revision).text),

  restoreRevision(workspace, request, { author, job }) {
    const restored = (): Change => {
      const { text, storedReview } = workspace.store.revisions.get(request.key, request.restore);
      const summary = `Restored revision ${request.restore}`;
      return { text, storedReview, action: 'restore', summary };
    };
    return whenRubricsAreReady(workspace, job, () =>
      writeRecord(workspace, request, author, restored),
    );
  },
});
