import { AttachDialog } from '../../features/attach/AttachDialog.tsx';
import { attachByDialog } from '../../features/attach/start.ts';
import { BulkReportDialog } from '../../features/bulk/report.tsx';
import { RubricBuilder } from '../../features/rubric/builder/RubricBuilder.tsx';
import { syncOrAsk } from '../../features/team/actions.ts';
import { showWriteBack, undoWriteBack } from '../../features/write-back/actions.ts';
import { WriteBackDialog } from '../../features/write-back/WriteBackDialog.tsx';
import { runJob } from '../jobs.ts';
import { DISPUTED, sectionNamed } from '../sections.ts';
import { toast, toastError } from '../toasts.ts';
import './shell.css';
import { type ReactElement, useState } from 'react';
import { ManualDialog } from '../../features/manual/ManualDialog.tsx';
import { NextStepLine } from '../../features/samples/NextStepLine.tsx';
import { SamplesDialog } from '../../features/samples/Samples.tsx';
import { TermTip } from '../../features/terms/TermTip.tsx';
import { Welcome } from '../../features/welcome/Welcome.tsx';
import { ErrorBoundary } from '../../ui/ErrorBoundary.tsx';
import { Failed } from '../../ui/States.tsx';
import { CommandPalette } from '../commands/CommandPalette.tsx';
import { KeyHelp } from '../commands/KeyHelp.tsx';
import { useCommands } from '../commands/registry.ts';
import { allCommands } from '../commands/table.ts';
import { useEngine } from '../engine.ts';
import { screenInfo } from '../family.ts';
import { showScreen, showSection, useNavigation } from '../navigation.ts';
import { useFreshCatalogue, useSession } from '../session.ts';
import { useStartSection } from '../start-section.ts';
import { importByDialog, openWorkspaceByDialog } from '../workspace-actions.ts';
import { redo, undo } from '../writes.ts';
import { DropTarget } from './DropTarget.tsx';
import { FamilySlot } from './FamilySlot.tsx';
import { ImportQuestionDialog } from './ImportQuestionDialog.tsx';
import { JobReportDialog } from './JobReportDialog.tsx';
import { ReasonDialog } from './ReasonDialog.tsx';
import { ReviewerDialog } from './ReviewerDialog.tsx';
import { Sidebar } from './Sidebar.tsx';
import { Toasts } from './Toasts.tsx';

/** Offers the commands that say by themselves what they run. */
function useCommandsOfTable({ withoutRecords }: { withoutRecords: boolean }): void {
  const commands = allCommands().filter(
    ({ worksWithoutRecords = false }) => worksWithoutRecords === withoutRecords,
  );
  useCommands(Object.fromEntries(commands.map(({ id, run }) => [id, run])));
}

/** Shows what is left to audit of the kind in use, or else of the first kind that takes verdicts. */
function showToAudit(): void {
  const { catalogue } = useSession.getState();
  const { kind } = sectionNamed(catalogue, useNavigation.getState().section);
  const reviewed = catalogue.kinds.filter(({ vocabulary }) => vocabulary);
  showSection(`${(reviewed.find(({ name }) => name === kind) ?? reviewed[0])?.name}/to-audit`);
}

/** This stands apart from the workbench, so that the next record does not render the sidebar again. */
function CurrentScreen(): ReactElement {
  const screen = useNavigation((navigation) => navigation.screen);
  return <ErrorBoundary resetKey={screen}>{screenInfo(screen.name)?.render(screen)}</ErrorBoundary>;
}

function Workbench(): ReactElement {
  const reviewer = useSession((session) => session.reviewer);
  useStartSection();
  const [isRenaming, setRenaming] = useState(false);
  useCommandsOfTable({ withoutRecords: false });
  useCommands({
    writeBack: showWriteBack,
    undoWriteBack,
    attach: attachByDialog,
    sync: () => syncOrAsk().catch(toastError),
    overview: () => showScreen({ name: 'overview' }),
    quality: () => showScreen({ name: 'quality' }),
    team: () => showScreen({ name: 'team' }),
    toAudit: showToAudit,
    disagreements: () => showSection(DISPUTED),
    export: () => showScreen({ name: 'export' }),
    sources: () => showScreen({ name: 'sources' }),
    backUp: () => runJob('Backing up', 'backUp', {}).then(() => toast('Backed up.'), toastError),
    hiddenText: () => showScreen({ name: 'hidden' }),
    undo,
    redo,
    reviewer: () => setRenaming(true),
  });
  return (
    <div className="workbench">
      <Sidebar />
      <main>
        <CurrentScreen />
        <NextStepLine />
      </main>
      <AttachDialog />
      <RubricBuilder />
      <WriteBackDialog />
      {(isRenaming || !reviewer) && <ReviewerDialog onClose={() => setRenaming(false)} />}
    </div>
  );
}

function OpenWorkspace(): ReactElement | null {
  const { data: records, error } = useEngine('countRecords', { query: '' });
  useFreshCatalogue();
  const needsNoRecords = useNavigation(
    ({ screen }) => screenInfo(screen.name)?.worksWithoutRecords,
  );
  useCommandsOfTable({ withoutRecords: true });
  useCommands({
    importFolder: () => importByDialog('folder'),
    importFiles: () => importByDialog('files'),
    keys: () => showScreen({ name: 'keys' }),
  });
  if (records === undefined) return error && <Failed error={error} />;
  return records === 0 && !needsNoRecords ? <Welcome /> : <Workbench />;
}

const OVERLAYS = {
  palette: CommandPalette,
  help: KeyHelp,
  manual: ManualDialog,
  samples: SamplesDialog,
};

export function App(): ReactElement {
  const { isLoaded, workspace } = useSession();
  const [overlay, setOverlay] = useState<keyof typeof OVERLAYS>();
  const Overlay = overlay && OVERLAYS[overlay];
  useCommands({
    newWorkspace: () => openWorkspaceByDialog('new-workspace'),
    openWorkspace: () => openWorkspaceByDialog('workspace'),
    openSample: () => setOverlay('samples'),
    palette: () => setOverlay('palette'),
    help: () => setOverlay('help'),
    manual: () => setOverlay('manual'),
  });
  return (
    <>
      {isLoaded && (workspace ? <OpenWorkspace /> : <Welcome />)}
      {Overlay && <Overlay onClose={() => setOverlay(undefined)} />}
      <JobReportDialog />
      <ImportQuestionDialog />
      <BulkReportDialog />
      <ReasonDialog />
      <FamilySlot name="Dialogs" />
      <DropTarget />
      <Toasts />
      <TermTip />
    </>
  );
}
