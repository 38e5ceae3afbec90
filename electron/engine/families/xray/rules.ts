import {
  asList,
  asText,
  childrenOf,
  isObject,
  type Json,
  type JsonObject,
} from '#shared/json/value.ts';
import { memoised } from '#shared/memoised.ts';
import { likelyMeant, quote } from '#shared/wording.ts';
import { sessionName } from '../../conversation/sessions.ts';
import type { RootFiles } from '../../files/root-files.ts';
import { readYaml } from '../../markdown/read-yaml.ts';
import type { CheckContext, Rule } from '../../validation/rule.ts';
import { cellOf, comparisonName, memberKey, sessionOf } from './format.ts';
import { type NumberedTurn, numberTurns, rowsOf, transcriptOf } from './transcript.ts';
import { checkVerbatim, citedTurns } from './verbatim.ts';

const DOMAIN = '/elicitation/domain';
const REFS = '/elicitation/turn_refs';
const SESSION = '/elicitation/session_id';
const META = 'meta';

export const soughtBy = (record: JsonObject): string[] => [
  sessionName(sessionOf(record)),
  ...(record.convergence === 'pending' ? [] : [comparisonName(cellOf(record))]),
];

const selfDescription: Rule = {
  id: 'self-description-in-meta',
  summary: 'A self-description is in the domain `meta`.',
  reads: ['/stance_type', DOMAIN],
  check({ record, report }) {
    const { domain } = cellOf(record);
    if (record.stance_type === 'self-description' && domain !== META) {
      const message = `A self-description belongs to the domain "meta", and this is in ${quote(domain)}.`;
      report({ pointer: '/stance_type', message });
    }
  },
};

/** The format gives no layout for these files: ids may be a list's items, their `id`s, or a mapping's keys. */
function idsIn(value: Json | undefined, plural: string): string[] {
  const entries = isObject(value) && value[plural] !== undefined ? value[plural] : value;
  return childrenOf(entries).map(
    ([key, entry]) =>
      (isObject(entry) && asText(entry.id)) || (Array.isArray(entries) ? asText(entry) : key),
  );
}

type Ontology = { ids: string[]; isBroken: boolean } | undefined;

const ontologies = new WeakMap<RootFiles, Map<string, Ontology>>();

function ontology(files: RootFiles, plural: string): Ontology {
  const known = memoised(ontologies, files, () => new Map<string, Ontology>());
  return memoised(known, plural, () => {
    const path = `ontology/${plural}.yaml`;
    files.consult(path);
    const text = files.text(path);
    if (text === undefined) return undefined;
    const { value, problems } = readYaml(text);
    const ids = idsIn(value, plural).filter(Boolean);
    return { ids, isBroken: problems.length > 0 || ids.length === 0 };
  });
}

const inOntology: Rule = {
  id: 'in-ontology',
  summary:
    'The domain and the lens are in `ontology/domains.yaml` and `ontology/lenses.yaml`, where the root has those. `meta` is always a domain.',
  reads: [DOMAIN, '/elicitation/lens'],
  check({ record, files, report }) {
    for (const key of ['domain', 'lens'] as const) {
      const plural = key === 'domain' ? 'domains' : 'lenses';
      const known = ontology(files, plural);
      const id = cellOf(record)[key];
      const pointer = `/elicitation/${key}`;
      if (!known || known.ids.includes(id) || (key === 'domain' && id === META)) continue;
      const meant = likelyMeant(id, known.ids);
      if (known.isBroken) {
        const message = `ontology/${plural}.yaml cannot be read as a list of ids, so the ${key} was not checked.`;
        report({ pointer, severity: 'warning', message });
      } else {
        const message = `ontology/${plural}.yaml has no ${key} ${quote(id)}.${meant ? ` Did you mean ${quote(meant)}?` : ''}`;
        report({ pointer, message });
      }
    }
  },
};

const turnRefsGiven: Rule = {
  id: 'turn-refs-given',
  summary: 'It cites at least one turn. A warning.',
  reads: [REFS],
  check({ record, report }) {
    if (citedTurns(record).length === 0) {
      const message = 'The record cites no turn of its transcript.';
      report({ pointer: REFS, severity: 'warning', message });
    }
  },
};

const turnExists: Rule = {
  id: 'turn-exists',
  summary: 'Each cited turn is in the transcript.',
  reads: [REFS, SESSION],
  check({ record, named, report }) {
    const numbers = transcriptOf(record, named)?.turns.flatMap(({ number }) => number ?? []);
    for (const [index, ref] of citedTurns(record).entries()) {
      if (numbers && !numbers.includes(ref)) {
        const message = `The transcript has no turn ${ref}.${numbers.length > 0 ? ` Its turns go from ${numbers[0]} to ${numbers.at(-1)}.` : ''}`;
        report({ pointer: `${REFS}/${index}`, message });
      }
    }
  },
};

const verbatim: Rule = {
  id: 'verbatim',
  summary:
    "`position_text` is the model's words. A warning where there is no transcript, where it is not word for word, and where its turn is not cited.",
  reads: ['/position_text', SESSION],
  check({ record, named, report }) {
    const transcript = transcriptOf(record, named);
    const { outcome, message, differences, turn } = checkVerbatim(record, transcript);
    if (outcome === 'verbatim') return;
    const number = outcome === 'uncited' ? turn?.number : undefined;
    report({
      pointer: '/position_text',
      severity: outcome === 'absent' || outcome === 'not-the-models' ? 'error' : 'warning',
      message: [message, ...differences].join(' '),
      fix:
        number === undefined
          ? undefined
          : { title: `Cite turn ${number}`, edit: { append: REFS, value: number } },
    });
  },
};

/** Why a record's convergence has no basis on file. */
export function unfounded(record: JsonObject, named: CheckContext['named']): string | undefined {
  if (record.convergence === 'pending') return undefined;
  const [comparison] = named(comparisonName(cellOf(record)));
  if (!comparison)
    return `It says ${quote(asText(record.convergence))}, and no comparison of its domain and lens is on file.`;
  const key = memberKey(record);
  const isThisRecord = (member: Json): boolean => isObject(member) && member.key === key;
  const positions = asList(comparison.value.positions).filter(isObject);
  const position = positions.find(({ members }) => asList(members).some(isThisRecord));
  if (position?.convergence === record.convergence) return undefined;
  return `It says ${quote(asText(record.convergence))}, and the comparison on file ${position ? `says ${quote(asText(position.convergence))}` : 'does not count it'}.`;
}

const comparisonOnFile: Rule = {
  id: 'comparison-on-file',
  summary:
    'A convergence other than `pending` is what a comparison on file says. A warning; an edit that breaks it is refused.',
  reads: ['/convergence', DOMAIN, '/elicitation/lens'],
  check({ record, named, report }) {
    const message = unfounded(record, named);
    if (message) report({ pointer: '/convergence', severity: 'warning', message });
  },
};

export const POSITION_RULES = [
  selfDescription,
  inOntology,
  turnRefsGiven,
  turnExists,
  verbatim,
  comparisonOnFile,
];

const lacksText = ({ isMalformed, role, parts }: NumberedTurn): boolean =>
  isMalformed || (role !== 'tool' && parts.length === 0);

export const knownRoles: Rule = {
  id: 'known-role',
  summary: 'Each turn has text, and a role that is known or that you have explained. A warning.',
  reads: [],
  check({ record, options, report }) {
    const turns = numberTurns(rowsOf(record), options);
    const odd = turns.filter((turn) => !turn.role || lacksText(turn));
    const bySpeaker = Map.groupBy(odd, (turn) => (lacksText(turn) ? '' : turn.speaker));
    for (const [speaker, [turn]] of bySpeaker) {
      const message = speaker
        ? `Is ${quote(speaker)} the model or the interviewer? Say so under Positions, Transcripts, or import with --model-role or --interviewer-role.`
        : 'This turn lacks a role or its text.';
      report({ pointer: turn?.rolePointer ?? '', severity: 'warning', message });
    }
  },
};
