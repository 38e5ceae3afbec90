// The families' kinds. A family joins here, and in `operations.ts` beside this file.

import { hash } from 'node:crypto';
import type { JsonObject } from '#shared/json/value.ts';
import { isRubricName } from '#shared/rubrics/rubric.ts';
import { DETECTOR_NAMES, MATCHING_VERSION } from '../evidence/detectors/index.ts';
import type { DefinedKind, Family, PlaceInFile, Recognition } from '../family.ts';
import type { Kind } from '../kind.ts';
import { supportDocument, unreadable } from '../records/plain-kinds.ts';
import { isRubricFile, rubricKind } from '../rubrics/rubric-kind.ts';
import { commonplace } from './commonplace/family.ts';
import { custom } from './custom/family.ts';
import { ghost } from './ghost/family.ts';
import { ghostlight } from './ghostlight/family.ts';
import { xray } from './xray/family.ts';

/** They are asked in this order whether a record is theirs, so those with loose shapes come late. */
const FAMILIES: Family[] = [
  ghostlight,
  ghost,
  xray,
  custom((name) => BUILT_IN.has(name)),
  commonplace,
];

export const MARKDOWN_RECORDS = FAMILIES.find((family) => family.markdown)?.markdown;
export const KIND_FILES = FAMILIES.find((family) => family.kindFiles)?.kindFiles;
export const TELLING_KEYS: string[] = FAMILIES.flatMap(({ tellingKeys = [] }) => tellingKeys);
export const CORPUS_FOLDERS: string[][] = FAMILIES.map(({ corpusFolders = [] }) => corpusFolders);

/** Winnow's own kinds, with those that some kind files define. */
export class Kinds {
  readonly all: Kind[];
  /** Differs whenever the user's kinds do. */
  readonly token: string;
  /** The kind files that count, from which another thread can make the same kinds. */
  readonly definitions: JsonObject[];
  readonly #own: DefinedKind[];
  readonly #byName: Map<string, Kind>;

  constructor(kindFiles: JsonObject[] = []) {
    const definitions = KIND_FILES?.usable(kindFiles) ?? [];
    this.#own = KIND_FILES?.define(definitions) ?? [];
    this.all = [
      ...FAMILIES.flatMap((family) => [...family.kinds, ...(family.kindFiles ? this.#own : [])]),
      rubricKind,
      supportDocument,
      unreadable,
    ];
    this.definitions = definitions;
    this.token = definitions.length > 0 ? hash('sha256', JSON.stringify(definitions)) : '';
    this.#byName = new Map(this.all.map((kind) => [kind.name, kind]));
  }

  readonly isOwnRecord = (value: JsonObject): boolean =>
    this.#own.some((kind) => kind.recognises(value));

  has(name: string): boolean {
    return this.#byName.has(name);
  }

  named(name: string): Kind {
    return this.#byName.get(name) ?? unreadable;
  }

  /** A user's kind comes after the formats that declare themselves, and before mere guesses. */
  recognise(value: JsonObject, placeInFile: PlaceInFile): Recognition | undefined {
    if (KIND_FILES?.isKindFile(value)) return { kind: KIND_FILES.kind };
    if (isRubricFile(value)) return { kind: rubricKind };
    let recognition: Recognition | undefined;
    for (const family of FAMILIES) recognition ??= family.recognise?.(value, placeInFile);
    if (recognition && !('kind' in recognition && recognition.kind.identity?.isGuessed))
      return recognition;
    const own = this.#own.find((kind) => kind.recognises(value));
    if (own) return { kind: own };
    // A rubric that lacks its first key would otherwise be passed over as somebody's settings.
    return recognition ?? (isRubricName(placeInFile.path) ? { kind: rubricKind } : undefined);
  }
}

export const BUILT_IN = new Kinds();

/** Changes whenever stored findings may be out of date. */
export function rulesFingerprint(): string {
  const parts = BUILT_IN.all.map(({ name, version, checks, display }) => [
    [name, version, checks.schemas, display.columns],
    checks.rules.map(({ id }) => id),
  ]);
  return hash('sha256', JSON.stringify([parts, DETECTOR_NAMES, MATCHING_VERSION]));
}

export function isCompanionFile(path: string): boolean {
  return FAMILIES.some(({ companionSuffix }) => companionSuffix && path.endsWith(companionSuffix));
}

export function isSelfContained(folder: string): boolean {
  return FAMILIES.some((family) => family.isSelfContained?.(folder));
}
