// What must hold, and what the operator must have seen, before anything is signed.

import { isDay, isFuture } from '#shared/days.ts';
import type { Acknowledgement, SigningReview } from '#shared/families/ghost/counselor.ts';
import { type Finding, isError } from '#shared/findings.ts';
import { valueAt } from '#shared/json/pointer.ts';
import { asList, type JsonObject } from '#shared/json/value.ts';
import { quote } from '#shared/wording.ts';
import { personChecksAtCreation } from '../failure-classes.ts';
import { classOf, textAt } from '../format.ts';
import { SELF_TEST } from '../rules/creation.ts';
import { MANIFEST_SIGNED } from '../rules/manifest.ts';
import { selfTestGaps } from '../self-test.ts';
import { hasForeignSignature } from './manifest-signature.ts';

export interface CheckedDocument {
  path: string;
  value: JsonObject;
  findings: Finding[];
}

export type Checklist = Pick<SigningReview, 'checklist' | 'toAcknowledge'>;

function errorsAmong(documents: CheckedDocument[]): string[] {
  return documents.flatMap(({ path, findings }) =>
    findings.filter(isError).map(({ message, rule }) => `${path}: ${message} [${rule}]`),
  );
}

function warningsAmong(documents: CheckedDocument[], except: string): Acknowledgement[] {
  return documents.flatMap(({ path, findings }) =>
    findings
      .filter((finding) => !isError(finding) && finding.rule !== except)
      .map(({ rule, pointer, message }) => ({
        id: `${path}#${pointer} ${rule}`,
        sort: 'warning',
        rule,
        text: message,
      })),
  );
}

function unknownsIn({ selfTest }: JsonObject): Acknowledgement[] {
  return asList(selfTest).flatMap((trial, index) => {
    const text = `The result of ${quote(textAt(trial, '/seed'))} is unknown. ${textAt(trial, '/note')}`;
    return valueAt(trial, '/result') === 'unknown'
      ? [{ id: `trial ${index + 1}`, sort: 'unknown', rule: SELF_TEST, text }]
      : [];
  });
}

export function creationChecklist(
  creation: CheckedDocument,
  charter?: CheckedDocument,
  manifest?: CheckedDocument,
): Checklist {
  const documents = [creation, charter, manifest].filter((each) => each !== undefined);
  const { date } = creation.value;
  const isEarly = isDay(date) && isFuture(date, new Date());
  const personChecks = personChecksAtCreation(classOf(creation.value)).map(
    ({ id, personCheck }): Acknowledgement => ({ id, sort: 'person', rule: id, text: personCheck }),
  );
  return {
    checklist: [
      { label: 'The three records have no errors', obstacles: errorsAmong(documents) },
      {
        label: 'Every seed has a trial, and none failed',
        obstacles: selfTestGaps(creation.value).map(({ message }) => message),
      },
      {
        label: 'The date is not in the future',
        obstacles: isEarly ? [`The creation record is dated ${date}, which is still to come.`] : [],
      },
    ],
    toAcknowledge: [
      ...warningsAmong(documents, SELF_TEST),
      ...unknownsIn(creation.value),
      ...personChecks,
    ],
  };
}

export function manifestChecklist(manifest: CheckedDocument): Checklist {
  const foreign =
    'It has a signature of another form, which signing would replace. Remove that first, if you mean to.';
  return {
    checklist: [
      { label: 'The manifest has no errors', obstacles: errorsAmong([manifest]) },
      {
        label: 'No other sort of signature is replaced',
        obstacles: hasForeignSignature(manifest.value) ? [foreign] : [],
      },
    ],
    toAcknowledge: warningsAmong([manifest], MANIFEST_SIGNED),
  };
}
