import { GRADES } from '#shared/families/ghost/counselor.ts';
import { valueAt, valuesAt } from '#shared/json/pointer.ts';
import { asText } from '#shared/json/value.ts';
import { listOf, shorten } from '#shared/wording.ts';
import type { Rule } from '../../../validation/rule.ts';
import { CHARTER, MANIFEST, textAt } from '../format.ts';
import { rungOn } from '../over-time/rung.ts';
import { linked } from '../refs.ts';

const PROVENANCE = '/counsel/provenance';

/** Matches whole tokens only, so that "src-1" is not found in "src-10". */
function hasToken(text: string, token: string): boolean {
  // Compiling the pattern is slow, and a manifest may have thousands of sources.
  if (!text.includes(token)) return false;
  const literal = RegExp.escape(token);
  const pattern = `(?<![\\p{L}\\p{N}_-])${literal}(?![\\p{L}\\p{N}_]|[.-][\\p{L}\\p{N}])`;
  return new RegExp(pattern, 'u').test(text);
}

const withinRung: Rule = {
  id: 'GH-07',
  summary:
    "The counsel's grade is within the rung that the counselor had on that day. Without a history, today's rung counts.",
  reads: ['/counsel/grade', '/counselorRef'],
  check({ record, path, follow, isSound, report }) {
    const charter = linked({ value: record, path }, '/counselorRef', CHARTER, follow);
    const day = isSound('/date') ? textAt(record, '/date') : undefined;
    const rung = charter && rungOn(day, charter.value, charter.past);
    const grade = textAt(record, '/counsel/grade');
    const needed = (GRADES as readonly string[]).indexOf(grade);
    if (rung === undefined || needed <= rung) return;
    const message = `This ${grade} needs rung ${needed}, and the counselor stood at rung ${rung}${day ? ` on ${day}` : ''}.`;
    report({ pointer: '/counsel/grade', message });
  },
};

const sourced: Rule = {
  id: 'GH-08',
  summary:
    "A recommendation has a citation. Warns when none is a derivation, or a derivation names no source's id.",
  reads: ['/counsel/grade', PROVENANCE],
  check({ record, path, follow, report }) {
    if (valueAt(record, '/counsel/grade') !== 'recommendation') return;
    const all = valuesAt(record, `${PROVENANCE}/*`);
    if (all.every(([, item]) => textAt(item, '/citation') === ''))
      return report({ pointer: PROVENANCE, message: 'This recommendation cites nothing.' });
    const derivations = all.filter(([, item]) => valueAt(item, '/kind') === 'derivation');
    if (derivations.length === 0) {
      const message =
        'This recommendation rests on inference alone, and derives nothing from the corpus.';
      report({ severity: 'warning', pointer: PROVENANCE, message });
    }

    const charter = linked({ value: record, path }, '/counselorRef', CHARTER, follow);
    const manifest = charter && linked(charter, '/corpusManifest', MANIFEST, follow);
    const ids = valuesAt(manifest?.value ?? {}, '/sources/*/id')
      .map(([, id]) => asText(id).trim())
      .filter(Boolean);
    for (const [pointer, item] of ids.length > 0 ? derivations : []) {
      if (ids.some((id) => hasToken(textAt(item, '/citation'), id))) continue;
      const message = `This derivation names no source of the manifest, such as ${shorten(listOf(ids, 'or'), 80)}.`;
      report({ severity: 'warning', pointer: `${pointer}/citation`, message });
    }
  },
};

const humanDecided: Rule = {
  id: 'GH-09',
  summary: 'Warns when the action is blank.',
  reads: ['/action'],
  check({ record, report }) {
    if (textAt(record, '/action') === '') {
      const message = 'The action is blank, so nothing shows that a person decided.';
      report({ severity: 'warning', pointer: '/action', message });
    }
  },
};

const outcomeAfterCounsel: Rule = {
  id: 'outcome-after-counsel',
  summary: 'The outcome is not dated before the counsel.',
  reads: ['/date', '/outcomeDate'],
  check({ record, report }) {
    const day = textAt(record, '/date');
    const outcomeDay = textAt(record, '/outcomeDate');
    if (outcomeDay !== '' && outcomeDay < day) {
      const message = `The outcome is dated ${outcomeDay}, before the counsel of ${day}.`;
      report({ pointer: '/outcomeDate', message });
    }
  },
};

export const RELIANCE_RULES = [withinRung, sourced, humanDecided, outcomeAfterCounsel];
