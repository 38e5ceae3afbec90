import type { ReactElement, ReactNode } from 'react';
import { SKIP_REASONS, type SkippedFile } from '#shared/skipped-files.ts';
import { countOf } from '#shared/wording.ts';

/** A longer list is one text, since a folder may hold a hundred thousand pictures. */
const WITH_BUTTONS = 50;
const OPEN_UP_TO = 5;

interface SkippedFilesProps {
  files: SkippedFile[];
  /** Gives what can be done about a file. */
  remedyFor(file: SkippedFile): ReactNode;
}

export function SkippedFiles({ files, remedyFor }: SkippedFilesProps): ReactElement {
  const groups = Map.groupBy(files, ({ reason }) => reason);
  return (
    <>
      {Object.entries(SKIP_REASONS).map(([reason, why]) => {
        const group = groups.get(reason as SkippedFile['reason']);
        if (!group) return null;
        const rest = group.slice(WITH_BUTTONS).map(({ path }) => path);
        return (
          <details key={reason} className="skipped-files" open={group.length <= OPEN_UP_TO}>
            <summary>
              {countOf(group.length, 'file')} skipped: {why}
            </summary>
            <ul>
              {group.slice(0, WITH_BUTTONS).map((file, index) => (
                <li key={`${index} ${file.path}`} className="row">
                  <code className="muted truncate">{file.path}</code>
                  {remedyFor(file)}
                </li>
              ))}
            </ul>
            {rest.length > 0 && <code className="muted">{rest.join('\n')}</code>}
          </details>
        );
      })}
    </>
  );
}
