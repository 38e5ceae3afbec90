import { toEditorText } from '../files/editor-text.ts';
import { inWorkspace } from './handler.ts';
import { whenRubricsAreReady } from './rubrics.ts';
import { type Change, writeRecord } from './write.ts';

export const historyHandlers = inWorkspace({
  listHistory({ store }, { key }) {
    const inSource = store.revisions.numberWithHash(key, store.records.get(key).sourceHash);
    return store.revisions.history(key).map((header) => {
      const { number: revision, at, author, action, reason, status } = header;
      return { revision, at, author, action, reason, status, inSource: revision === inSource };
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
