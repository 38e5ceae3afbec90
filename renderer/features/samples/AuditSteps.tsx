import type { ReactElement, ReactNode } from 'react';
import { useEngine } from '../../app/engine.ts';
import type { Screen } from '../../app/navigation.ts';
import { Keys } from '../../ui/Keys.tsx';

export const Key = ({ keys }: { keys: string }): ReactElement => <Keys keys={keys} spoken />;

/** After this many verdicts, the line leads on to the export. */
const ENOUGH_VERDICTS = 3;

interface AuditStepsProps {
  screen: Screen;
  /** Names the sidebar's list of the sample's records. */
  list: string;
  /** Says what to look for in a record. */
  children: ReactNode;
}

/** Leads from the list through a few verdicts to an export. */
export function AuditSteps({ screen, list, children }: AuditStepsProps): ReactNode {
  const { data: verdicts = 0 } = useEngine('countRecords', { query: 'audit:here' });
  const { data: exports = [] } = useEngine('listExports', {});
  if (exports.length > 0)
    return (
      <>
        That is the whole job. For your own data, make a workspace with <Key keys="Mod+N" />, and
        drop a file on it.
      </>
    );
  if (screen.name === 'export')
    return 'The preview shows which records will leave, and why the others stay. The Export button writes the training set.';
  if (verdicts >= ENOUGH_VERDICTS)
    return (
      <>
        Judge as many as you like. Then press <Key keys="Mod+E" /> to export what is accepted.
      </>
    );
  if (screen.name === 'record')
    return (
      <>
        {children} <Key keys="a" /> accepts, <Key keys="r" /> rejects, and <Key keys="?" /> explains
        the rest.
      </>
    );
  if (screen.name === 'queue')
    return (
      <>
        Each row is something that a model wrote. Press <Key keys="Enter" />, or click a row, to
        read it.
      </>
    );
  return `Choose ${list} in the sidebar to go on judging.`;
}
