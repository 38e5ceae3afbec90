import { GRADES, PERSONA_CLASSES } from '#shared/families/ghost/counselor.ts';
import { stringsIn } from '#shared/json/value.ts';
import { humanise } from '#shared/wording.ts';
import type { Column, Kind, Links } from '../../kind.ts';
import {
  CALIBRATION,
  CHARTER,
  CREATION,
  type GhostKind,
  MANIFEST,
  RELIANCE,
  SCHEMAS,
  textAt,
} from './format.ts';
import { calibrationHistory, entriesKept } from './over-time/entries.ts';
import {
  classFixed,
  createdClassFixed,
  revocationDecisions,
  subjectSigned,
} from './over-time/persona-class.ts';
import { rungDecisions, rungLogged, rungWithinLicense } from './over-time/rung.ts';
import { hashedRefs, linked, REF_PLACES, refsAt } from './refs.ts';
import { calibrationOverdue } from './rules/calibration.ts';
import { CHARTER_RULES } from './rules/charter.ts';
import { classAndManifest, linkExists, unknownNeedsNote } from './rules/common.ts';
import { CREATION_RULES } from './rules/creation.ts';
import { MANIFEST_RULES } from './rules/manifest.ts';
import { RELIANCE_RULES } from './rules/reliance.ts';

type OwnParts = Pick<Kind, 'pluralLabel' | 'checks' | 'links'> & { columns: Column[] };

function ghostKind(name: GhostKind, excerptFrom: string, own: OwnParts): Kind {
  const places = Object.keys(REF_PLACES[name]);
  const linkRules = places.length > 0 ? [linkExists(name)] : [];
  return {
    name,
    label: humanise(name),
    pluralLabel: own.pluralLabel,
    version: 1,
    checks: { ...own.checks, schemas: SCHEMAS[name], rules: [...linkRules, ...own.checks.rules] },
    links: {
      refs: (value, path) => places.flatMap((pattern) => refsAt({ value, path }, pattern)),
      ...own.links,
    },
    display: {
      columns: own.columns,
      excerpt: (value) => textAt(value, excerptFrom),
      searchText: (value) => stringsIn(value).join('\n'),
    },
  };
}

/** Some rules reach the manifest by way of the charter. */
function refsOfCharterAt(pointer: string): Links['furtherRefs'] {
  return (value, path, follow) => {
    const own = linked({ value, path }, pointer, CHARTER, follow);
    return own ? refsAt(own, '/corpusManifest') : [];
  };
}

const DATE: Column = { id: 'date', label: 'Date', pointer: '/date' };
const CLASS: Column = {
  id: 'class',
  label: 'Class',
  pointer: '/personaClass',
  values: Object.keys(PERSONA_CLASSES),
};

export const charter = ghostKind(CHARTER, '/lens', {
  pluralLabel: 'Counselors',
  checks: {
    rules: [
      classAndManifest('/corpusManifest'),
      ...CHARTER_RULES,
      subjectSigned,
      classFixed,
      rungLogged,
      rungWithinLicense,
    ],
    readsClock: true,
    history: {
      decisionsFor: (deciding) => [...revocationDecisions(deciding), ...rungDecisions(deciding)],
    },
  },
  columns: [
    { id: 'name', label: 'Name', pointer: '/name', width: 220, isTitle: true },
    CLASS,
    { id: 'rung', label: 'Rung', pointer: '/authorityRung' },
  ],
});

export const manifest = ghostKind(MANIFEST, '/sources/0/title', {
  pluralLabel: 'Manifests',
  checks: { rules: MANIFEST_RULES },
  links: { hashedFiles: (value, path) => hashedRefs({ value, path }) },
  columns: [{ id: 'subject', label: 'Subject', pointer: '/subject', width: 220 }],
});

export const creation = ghostKind(CREATION, '/rationale', {
  pluralLabel: 'Creation records',
  checks: {
    rules: [
      classAndManifest('/manifestRef'),
      ...CREATION_RULES,
      createdClassFixed,
      unknownNeedsNote('/selfTest', 'result'),
    ],
    history: { decisionsFor: () => [] },
  },
  links: { furtherRefs: refsOfCharterAt('/charterRef') },
  columns: [DATE, { id: 'operator', label: 'Operator', pointer: '/operator' }, CLASS],
});

export const reliance = ghostKind(RELIANCE, '/counsel/text', {
  pluralLabel: 'Reliance',
  checks: { rules: RELIANCE_RULES },
  links: { furtherRefs: refsOfCharterAt('/counselorRef') },
  columns: [DATE, { id: 'grade', label: 'Grade', pointer: '/counsel/grade', values: GRADES }],
});

export const calibration = ghostKind(CALIBRATION, '/counselorRef', {
  pluralLabel: 'Calibration',
  checks: {
    rules: [entriesKept, unknownNeedsNote('/entries', 'assessment'), calibrationOverdue],
    readsClock: true,
    history: calibrationHistory,
  },
  columns: [{ id: 'reviewed', label: 'Last review', pointer: '/lastReview' }],
});
