// The lists in the sidebar, made from the kinds that the engine describes.
import type { Catalogue, KindInfo } from '#shared/kinds.ts';
import type { Selection, SortOrder } from '#shared/queue.ts';
import { type KindDisplay, kindDisplay } from './family.ts';

/** A role is part of a section's id, which saved views store, so it cannot be renamed freely. */
export type SectionRole =
  | 'kind'
  | 'reviewed-kind'
  | 'to-audit'
  | 'audited'
  | 'evidence'
  | 'near-duplicates'
  | 'signals'
  | 'listed'
  | 'problems'
  | 'conflicts'
  | 'disputed'
  | 'missing'
  | 'unwritten';

export interface Section extends Omit<Selection, 'query'> {
  id: string;
  role: SectionRole;
  label: string;
  /** The full name, where other sections have the same label. */
  title?: string;
  /** Stands beneath the section of its kind. */
  isNested?: boolean;
  whenEmpty: string;
  /** Stands below the lists that the work starts from, and opens out only while it is in use. */
  isMinor?: boolean;
  sort?: SortOrder;
  /** What a family adds. Only the list of a whole kind has it. */
  display?: KindDisplay;
}

export const TO_WRITE_BACK = { view: 'is:unwritten -is:missing', query: '' } satisfies Selection;

export const LISTED = 'listed';
export const DISPUTED = 'disputed';

const DISAGREEMENTS: Section = {
  id: DISPUTED,
  role: 'disputed',
  label: 'Disagreements',
  view: 'is:disputed',
  whenEmpty: 'Every disagreement is settled.',
};

const ACROSS_KINDS: Section[] = [
  { id: LISTED, role: 'listed', label: 'Records', whenEmpty: 'There are no records.' },
  {
    id: 'conflicts',
    role: 'conflicts',
    label: 'Conflicts',
    view: 'is:conflicted',
    whenEmpty: 'No record is in conflict.',
  },
  {
    id: 'missing',
    role: 'missing',
    label: 'Gone from source',
    view: 'is:missing',
    whenEmpty: 'Every record is still in its source file.',
  },
  {
    id: 'unwritten',
    role: 'unwritten',
    label: 'Not written back',
    view: TO_WRITE_BACK.view,
    whenEmpty: 'No change is waiting to be written back.',
  },
];

const RISKIEST_FIRST: SortOrder = { column: 'risk', descending: true };

function sectionsOf({
  name: kind,
  pluralLabel: label,
  vocabulary,
  isScanned,
  lanes,
  isAnswer,
}: KindInfo): Section[] {
  const display = kindDisplay(kind);
  const isMinor = !lanes && !display?.tabs && kind !== 'unreadable';
  const whole: Section = {
    id: kind,
    role: lanes ? 'reviewed-kind' : 'kind',
    display,
    isMinor,
    label,
    kind,
    view: '-is:missing',
    whenEmpty: 'There are none in this workspace.',
  };
  const part = (role: SectionRole, title: string, view: string, whenEmpty: string): Section => ({
    id: `${kind}/${role}`,
    role,
    label: title,
    title: isMinor ? `${label} ${title.toLowerCase()}` : title,
    kind,
    view: `${view} -is:missing`,
    isNested: true,
    isMinor,
    whenEmpty,
  });
  if (!vocabulary) return [whole];
  const sections = [
    whole,
    part('to-audit', 'To audit', 'is:unaudited', 'Everything has been judged here.'),
  ];
  if (isScanned) {
    const whenEmpty = 'The scan has pointed nothing out.';
    const evidence = part('evidence', 'With evidence', 'has:evidence', whenEmpty);
    sections.push({ ...evidence, sort: RISKIEST_FIRST });
  }
  if (isAnswer)
    sections.push(part('signals', 'With signals', 'signal:*', 'No answer has a signal.'));
  // This list has the verdicts given in bulk too, and "Audited here" is kept for what was read.
  sections.push(part('audited', 'Judged here', 'is:audited', 'Nothing has been judged here yet.'));
  if (isAnswer) {
    const whenEmpty = 'No two answers are nearly the same.';
    sections.push(part('near-duplicates', 'Near-duplicates', 'has:near-duplicate', whenEmpty));
  }
  sections.push(part('problems', 'With errors', 'has:error', 'No record has an error.'));
  return sections;
}

export function allSections({ kinds }: Catalogue): Section[] {
  return [...kinds.flatMap(sectionsOf), DISAGREEMENTS, ...ACROSS_KINDS];
}

export function sectionNamed(catalogue: Catalogue, id: string): Section {
  const sections = allSections(catalogue);
  return sections.find((section) => section.id === id) ?? (sections[0] as Section);
}

export function selectionOf({ kind, view }: Section, query = ''): Selection {
  return { kind, view, query };
}
