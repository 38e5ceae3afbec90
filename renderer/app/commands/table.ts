// The commands that belong to no family. Keys, the palette, the native menu and the help sheet are
// all made from these and those of the families.

import type { Status } from '#shared/review.ts';
import { type FamilyCommands, families } from '../family.ts';

export interface CommandInfo {
  label: string;
  menu: 'File' | 'Edit' | 'Review' | 'View' | 'Help';
  /** `Mod` is Command on macOS and Control elsewhere. Commands of different screens may share a key. */
  keys?: string;
  /** It changes the record on screen, so it must never run on one that has not been seen. */
  judges?: boolean;
  /** With this, it is available on every screen. Without, a component offers it with `useCommands`. */
  run?(): void;
  /** `run` is also offered while the workspace is empty. */
  worksWithoutRecords?: boolean;
}

const COMMON_COMMANDS = {
  importFolder: { label: 'Import a folder…', menu: 'File', keys: 'Mod+I' },
  importFiles: { label: 'Import files…', menu: 'File', keys: 'Mod+Shift+I' },
  attach: { label: 'Attach columns from a file…', menu: 'File' },
  writeBack: { label: 'Write back…', menu: 'File', keys: 'Mod+Shift+S' },
  undoWriteBack: { label: 'Undo the last write-back', menu: 'File' },
  export: { label: 'Export a training set', menu: 'File', keys: 'Mod+E' },
  sync: { label: 'Sync with the team', menu: 'File', keys: 'Mod+Shift+Y' },
  newWorkspace: { label: 'New workspace…', menu: 'File', keys: 'Mod+N' },
  openWorkspace: { label: 'Open a workspace…', menu: 'File', keys: 'Mod+O' },
  openSample: { label: 'Try a sample…', menu: 'File' },
  backUp: { label: 'Back up now', menu: 'File' },
  checkWorkspace: { label: 'Check the workspace', menu: 'File' },
  reviewer: { label: 'Change your name…', menu: 'File' },

  undo: { label: 'Undo', menu: 'Edit', keys: 'Mod+Z' },
  redo: { label: 'Redo', menu: 'Edit', keys: 'Mod+Shift+Z' },
  save: { label: 'Save', menu: 'Edit', keys: 'Mod+S' },
  select: { label: 'Select the row', menu: 'Edit', keys: 'x' },
  selectAll: { label: 'Select every match', menu: 'Edit', keys: '*' },
  assign: { label: 'Assign the selected records…', menu: 'Edit' },
  takeAnswers: { label: 'Take answers from a column…', menu: 'Edit' },
  split: { label: 'Split among reviewers…', menu: 'Edit' },

  accept: { label: 'Accept', menu: 'Review', keys: 'a', judges: true },
  acceptAsDraft: { label: 'Accept as draft', menu: 'Review', keys: 'd', judges: true },
  needsRevision: { label: 'Needs revision', menu: 'Review', keys: 'v', judges: true },
  reject: { label: 'Reject', menu: 'Review', keys: 'r', judges: true },
  supersede: { label: 'Mark as superseded', menu: 'Review', keys: 's', judges: true },
  withdraw: { label: 'Withdraw the verdict', menu: 'Review', keys: 'w', judges: true },
  flag1: { label: 'Toggle flag 1', menu: 'Review', keys: '1', judges: true },
  flag2: { label: 'Toggle flag 2', menu: 'Review', keys: '2', judges: true },
  flag3: { label: 'Toggle flag 3', menu: 'Review', keys: '3', judges: true },
  flag4: { label: 'Toggle flag 4', menu: 'Review', keys: '4', judges: true },
  flag5: { label: 'Toggle flag 5', menu: 'Review', keys: '5', judges: true },
  flag6: { label: 'Toggle flag 6', menu: 'Review', keys: '6', judges: true },
  flag7: { label: 'Toggle flag 7', menu: 'Review', keys: '7', judges: true },
  flag8: { label: 'Toggle flag 8', menu: 'Review', keys: '8', judges: true },
  flag9: { label: 'Toggle flag 9', menu: 'Review', keys: '9', judges: true },
  flagClosest1: {
    label: 'Flag the closest hidden passage',
    menu: 'Review',
    keys: '7',
    judges: true,
  },
  flagClosest2: { label: 'Flag the second closest', menu: 'Review', keys: '8', judges: true },
  flagClosest3: { label: 'Flag the third closest', menu: 'Review', keys: '9', judges: true },
  answerQuestions: { label: "Answer the rubric's questions", menu: 'Review', keys: 'b' },
  confirmHit: { label: 'Confirm the match', menu: 'Review', keys: 'y', judges: true },
  dismissHit: { label: 'Dismiss the match as false', menu: 'Review', keys: 'f', judges: true },
  dismissSignal: { label: 'Dismiss the signal', menu: 'Review', keys: '`', judges: true },
  quoteField: { label: 'Select the chosen field, to attach it', menu: 'Review', keys: 'q' },
  note: { label: 'Write a note', menu: 'Review', keys: 'n' },
  addNote: { label: 'Save the typed note and answers', menu: 'Review' },
  label: { label: 'Add a failure label', menu: 'Review', keys: 'l' },
  intervention: { label: 'Declare an intervention…', menu: 'Review', keys: 'i' },
  quickFix: { label: 'Apply the first quick fix', menu: 'Review', keys: 'Mod+.', judges: true },
  maskTurn: { label: 'Mask or unmask the turn', menu: 'Review', keys: '-', judges: true },
  correct: { label: 'Correct the answer', menu: 'Review', keys: 'c' },
  swapPair: { label: 'Swap chosen and rejected', menu: 'Review', keys: '\\', judges: true },
  pickLeft: { label: 'The left answer is better', menu: 'Review', keys: ',', judges: true },
  pickRight: { label: 'The right answer is better', menu: 'Review', keys: '.', judges: true },
  pickTie: { label: 'The two answers are equal', menu: 'Review', keys: '=', judges: true },
  adjudicate: { label: 'Adjudicate, or judge as a reviewer', menu: 'Review', keys: 'z' },
  newRubric: { label: 'New rubric…', menu: 'Review' },
  editRubric: { label: 'Edit a rubric…', menu: 'Review' },
  drawSample: { label: 'Draw a sample…', menu: 'Review' },

  next: { label: 'Next record', menu: 'View', keys: 'j' },
  previous: { label: 'Previous record', menu: 'View', keys: 'k' },
  back: { label: 'Back', menu: 'View', keys: 'Escape' },
  query: { label: 'Search the queue', menu: 'View', keys: '/' },
  auditTab: { label: 'Show the audit', menu: 'View', keys: 'u' },
  sourceTab: { label: 'Edit the source', menu: 'View', keys: 'e' },
  historyTab: { label: 'Show the history', menu: 'View', keys: 'h' },
  linksTab: { label: 'Show linked records', menu: 'View', keys: 'g' },
  alternativesTab: { label: 'Compare answers to this prompt', menu: 'View', keys: 't' },
  find: { label: 'Find in this record', menu: 'View', keys: 'Mod+F' },
  sourcePane: { label: 'Go to or enlarge the raw output or source', menu: 'View', keys: 'Mod+1' },
  answerPane: { label: 'Go to or enlarge the answer', menu: 'View', keys: 'Mod+2' },
  detailsPane: { label: 'Go to or enlarge the prompt and details', menu: 'View', keys: 'Mod+3' },
  reviewPane: { label: 'Go to or enlarge the review', menu: 'View', keys: 'Mod+4' },
  closestPane: { label: 'Go to or enlarge the closest passages', menu: 'View', keys: 'Mod+5' },
  nextTurn: { label: 'Next turn', menu: 'View', keys: ']' },
  previousTurn: { label: 'Previous turn', menu: 'View', keys: '[' },
  unfoldAll: { label: 'Unfold or fold reasoning and results', menu: 'View', keys: ';' },
  guidelines: { label: 'Show or hide the guidelines', menu: 'View', keys: "'" },
  nextDetail: { label: 'Next detail tab', menu: 'View', keys: 'p' },
  nextDifference: { label: 'Next difference', menu: 'View', keys: 'c' },
  nextHit: { label: 'Next match or finding', menu: 'View', keys: 'm' },
  hitSource: { label: "Open the match's source", menu: 'View', keys: 'o' },
  exactText: { label: 'Switch to the exact text, or back', menu: 'View', keys: 'x' },
  filterByRow: { label: 'Filter by a value of the row…', menu: 'View', keys: 'f' },
  tallRows: { label: 'Show taller rows, or shorter ones', menu: 'View', keys: 't' },
  saveView: { label: 'Save this view…', menu: 'View' },
  deleteView: { label: 'Delete this view', menu: 'View' },
  overview: { label: 'Show the overview', menu: 'View' },
  quality: { label: 'State the quality of the unread rows', menu: 'View' },
  toAudit: { label: 'Show what is left to audit', menu: 'View' },
  assigned: { label: 'Show what is assigned to you', menu: 'View' },
  disagreements: { label: 'Show disagreements', menu: 'View' },
  team: { label: 'Show the team and its agreement', menu: 'View' },
  sources: { label: 'Show the sources', menu: 'View' },
  hiddenText: { label: 'Show the hidden text', menu: 'View' },
  keys: { label: 'Show keys and trust', menu: 'View' },

  palette: { label: 'Find a command…', menu: 'Help', keys: 'Mod+K' },
  help: { label: 'Keys and words of this screen', menu: 'Help', keys: '?' },
  manual: { label: 'Manual', menu: 'Help', keys: 'F1' },
} satisfies Record<string, CommandInfo>;

export type CommonCommandId = keyof typeof COMMON_COMMANDS;
export type CommandId = CommonCommandId | FamilyCommands[keyof FamilyCommands];
type Command = CommandInfo & { id: CommandId; before?: CommandId; after?: CommandId };

const withIds = (commands: Record<string, CommandInfo> = {}): Command[] =>
  Object.entries(commands).map(([id, command]) => ({ ...command, id: id as CommandId }));

function inMenuOrder(): Command[] {
  const added = families.flatMap(({ commands }) => withIds(commands));
  return withIds(COMMON_COMMANDS).flatMap((common) => [
    ...added.filter(({ before }) => before === common.id),
    common,
    ...added.filter(({ after }) => after === common.id),
  ]);
}

let orderedCommands: Command[] | undefined;

/** The list is made on first use, because the families register after this module has loaded. */
export function allCommands(): readonly Command[] {
  orderedCommands ??= inMenuOrder();
  return orderedCommands;
}

export function commandInfo(id: CommandId): CommandInfo {
  return allCommands().find((command) => command.id === id) as CommandInfo;
}

/** The first four are the common ones. */
export const VERDICT_COMMANDS: [CommandId, Status][] = [
  ['accept', 'accepted'],
  ['acceptAsDraft', 'accepted_as_draft'],
  ['needsRevision', 'useful_needs_revision'],
  ['reject', 'rejected'],
  ['supersede', 'superseded'],
  ['withdraw', 'draft'],
];
