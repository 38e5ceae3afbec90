import { useEffect } from 'react';
import { call, useEngine } from './engine.ts';
import { families } from './family.ts';
import { useJobs } from './jobs.ts';
import { useNavigation } from './navigation.ts';
import { allSections, selectionOf } from './sections.ts';
import { useCountOfKind, useSession } from './session.ts';
import { toastError } from './toasts.ts';

/** An import that has brought this many records of one kind need not end before they are shown. */
const MANY_RECORDS = 300;

async function chooseList(leastRecords: number): Promise<void> {
  const starts = allSections(useSession.getState().catalogue).filter(
    ({ isMinor, isNested, kind, display }) =>
      kind && !isMinor && !isNested && !display?.SidebarParent,
  );
  for (const section of starts) {
    if ((await call('countRecords', selectionOf(section))) < leastRecords) continue;
    if (useNavigation.getState().section === '') useNavigation.setState({ section: section.id });
    return;
  }
}

async function chooseStart(): Promise<void> {
  await chooseList(1);
  if (useNavigation.getState().section !== '') return;
  for (const family of families) {
    const start = await family.findStart?.();
    const { section, screen } = useNavigation.getState();
    if (start && section === '' && screen.name === 'queue') useNavigation.setState(start);
  }
}

/** Until the user picks a list, a workspace whose first list is empty shows one that is not. */
export function useStartSection(): void {
  const isUnchosen = useNavigation(({ section }) => section === '');
  const [first] = useSession((session) => session.catalogue).kinds;
  const inFirst = useCountOfKind(first?.name);
  const isImporting = useJobs(({ jobs }) => jobs.length > 0);
  const { data: total = 0 } = useEngine('countRecords', { query: '' });
  useEffect(() => {
    if (!isUnchosen || inFirst !== 0) return;
    if (!isImporting) chooseStart().catch(toastError);
    else if (total >= MANY_RECORDS) chooseList(MANY_RECORDS).catch(toastError);
  }, [isUnchosen, inFirst, isImporting, total]);
}
