import { useKindsInWorkspace, useSession } from '../../app/session.ts';

interface AnswersInWorkspace {
  /** Their checklist has a flag for each sort of hidden text, and each has a responder. */
  hasScenes: boolean;
  hasConversations: boolean;
}

/** Says which sorts of answer the workspace has, so that only the choices for those are shown. */
export function useAnswersInWorkspace(): AnswersInWorkspace {
  const hiddenFlags = useSession(({ catalogue }) => catalogue.hiddenFlags);
  const areOfScenes = useKindsInWorkspace()
    .filter(({ isAnswer }) => isAnswer)
    .map(({ vocabulary }) =>
      hiddenFlags.every((flag) => vocabulary?.checklist.some(({ id }) => id === flag.id)),
    );
  return { hasScenes: areOfScenes.includes(true), hasConversations: areOfScenes.includes(false) };
}
