// Says what saving would do, or what stands in its way.
import type { ReactElement } from 'react';
import { keysOf } from '#shared/json/pointer.ts';
import type { RubricTrial } from '#shared/rubrics/rubric.ts';
import { countOf } from '#shared/wording.ts';
import { Notice } from '../../../ui/Notice.tsx';

const FIELDS: Record<string, string> = { applies_to: 'Applies to', min: 'From', max: 'To' };

function describe({ pointer, message }: RubricTrial['faults'][number]): string {
  const [first = '', index, key = ''] = keysOf(pointer);
  if (first === 'questions' && key === 'id' && !/^(An earlier|The verdict)/.test(message))
    return `Question ${Number(index) + 1}: Its id must begin with a letter, and have only a to z, digits, "_" and "-".`;
  const place = index ? [`Question ${Number(index) + 1}`, FIELDS[key]] : [FIELDS[first]];
  return [place.filter(Boolean).join(', '), message].filter(Boolean).join(': ');
}

export function Outcome({ trial }: { trial: RubricTrial }): ReactElement | null {
  const { faults, outdated, revived } = trial;
  if (faults[0]) return <Notice tone="danger">{describe(faults[0])}</Notice>;
  if (outdated + revived === 0) return null;
  return (
    <Notice tone="warning">
      {outdated > 0 &&
        `Saving makes ${countOf(outdated, 'stored answer')} outdated. Nothing is deleted, and undoing the edit brings ${outdated === 1 ? 'it' : 'them'} back. `}
      {revived > 0 && `Saving makes ${countOf(revived, 'outdated answer')} count again.`}
    </Notice>
  );
}
