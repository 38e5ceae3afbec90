import { useQuery } from '@tanstack/react-query';
import { useEffect, useMemo } from 'react';
import { create } from 'zustand';
import type { Session } from '#shared/contract.ts';
import type { Catalogue, KindInfo } from '#shared/kinds.ts';
import { call, engineQuery, useEngine } from './engine.ts';
import { restoreNavigation, useNavigation } from './navigation.ts';
import { type Section, sectionNamed } from './sections.ts';
import { toastError } from './toasts.ts';

interface SessionState extends Session {
  isLoaded: boolean;
  catalogue: Catalogue;
}

export const useSession = create<SessionState>(() => ({
  isLoaded: false,
  recent: [],
  catalogue: { token: '', kinds: [], fields: [], questions: [], signals: [], hiddenFlags: [] },
}));

export async function loadSession(): Promise<void> {
  const before = useSession.getState();
  try {
    const session = await call('session', {});
    const isNew = session.workspace && session.workspace.path !== before.workspace?.path;
    const catalogue = isNew ? await call('catalogue', {}) : before.catalogue;
    if (isNew && session.workspace) {
      restoreNavigation(session.workspace.path);
      document.title = `${session.workspace.name} – Winnow`;
    }
    // The main process tells of a problem once, and an answer without it must not wipe it.
    const problem = session.problem ?? useSession.getState().problem;
    if (session.problem && session.workspace) toastError(session.problem);
    useSession.setState({
      ...session,
      problem: session.workspace ? undefined : problem,
      catalogue,
      isLoaded: true,
    });
  } catch (error) {
    toastError(error);
    useSession.setState({ isLoaded: true });
  }
}

export function useKind(name: string | undefined): KindInfo | undefined {
  return useSession(({ catalogue }) => catalogue.kinds.find((kind) => kind.name === name));
}

/** Returns the kinds of which the workspace has at least one record. */
export function useKindsInWorkspace(): KindInfo[] {
  const { kinds } = useSession((session) => session.catalogue);
  const { data: names } = useQuery({ ...engineQuery('countByKind', {}), select: Object.keys });
  return useMemo(() => kinds.filter(({ name }) => names?.includes(name)), [kinds, names]);
}

/** All kinds are counted in one request, since the sidebar asks again after every verdict. */
export function useCountOfKind(kind: string | undefined): number | undefined {
  const select = (counts: Record<string, number>): number =>
    Object.entries(counts)
      .filter(([name]) => kind === undefined || name === kind)
      .reduce((sum, [, count]) => sum + count, 0);
  return useQuery({ ...engineQuery('countByKind', {}), select }).data;
}

/** Returns the list that the queue shows, or showed last. */
export function useSection(): Section {
  const catalogue = useSession((session) => session.catalogue);
  const id = useNavigation((navigation) => navigation.section);
  return useMemo(() => sectionNamed(catalogue, id), [catalogue, id]);
}

/** The user's own kinds and rubrics can change with any import or edit. */
export function useFreshCatalogue(): void {
  const { data: catalogue } = useEngine('catalogue', {});
  useEffect(() => {
    if (catalogue && catalogue.token !== useSession.getState().catalogue.token)
      useSession.setState({ catalogue });
  }, [catalogue]);
}
