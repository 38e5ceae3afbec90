// Judges each selected record by itself. What depends on the others comes later.

import { hash } from 'node:crypto';
import { textOf } from '#shared/conversation.ts';
import type { JsonObject } from '#shared/json/value.ts';
import { isBlank } from '#shared/text.ts';
import type { Tier } from '#shared/training.ts';
import { sidesOf } from '../conversation/sides.ts';
import { promptCache } from '../prompt-cache.ts';
import { correctionOf } from '../records/correction.ts';
import { type ExampleOrReason, Examples } from '../records/eligibility.ts';
import { kindOf } from '../records/kinds.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import type { TrainingExample } from '../training-format.ts';
import { answerValues } from './answer-columns.ts';
import type { EvaluationSet } from './evaluation.ts';
import { FormatFit } from './format-fit.ts';
import { agreedPairs, type PickedPair } from './picked-pairs.ts';
import { PicturePaths } from './picture-files.ts';
import { type Exclusion, type ExclusionReason, reasonFor } from './reasons.ts';
import type { Plan } from './recipe.ts';
import type { RejectedAnswers } from './rejected-answers.ts';
import { RowSecrets } from './row-secrets.ts';
import { RowValues } from './row-values.ts';

export interface Candidate {
  record: StoredRecord;
  example: TrainingExample;
  /** It is `none` only in an export of every record. */
  tier: Tier | 'none';
  isGood: boolean;
  /** It is here only as the worse of a picked pair, whatever its verdict. */
  isOnlyWorse?: boolean;
  /** It is the rejected side of a pair, as a row by itself. */
  isRejectedSide?: boolean;
  /** The recipe pairs its correction with this, which is the same record in the model's own words. */
  original?: Candidate;
  isBulk: boolean;
  /** These are the record's values from other files. */
  attached: JsonObject;
  /** These are the resolved answers to the questions that the recipe keeps. */
  rubricAnswers: JsonObject;
  promptDigest: string;
  /** It covers the prompt and the answer, so exact duplicates have the same digest. */
  digest: string;
}

const OF_VERDICT = ['accepted-as-draft', 'stale-verdict'];
const CORRECTION_STAYS =
  "a reviewer's correction stays in the workspace, and the record's text has the model's own answer";
const DIGEST_BYTES = 16;
/** A slice of a longer string would keep all of that in memory, once for each row. */
const digestOf = (text: string): string =>
  hash('sha256', text, 'buffer').toString('base64url', 0, DIGEST_BYTES);
const isLoadable = (text: string): boolean => text.isWellFormed() && !isBlank(text);

const isLabelledBad = ({ conversation }: TrainingExample): boolean =>
  conversation?.label?.meaning === 'bad';

function tierOf({ shortfalls, rejected, isPair }: TrainingExample): Candidate['tier'] {
  if (shortfalls[0]?.code === 'none') return 'none';
  return shortfalls.length > 0 || (rejected && !isPair) ? 'draft' : 'gold';
}

export class Candidates {
  readonly examples: Examples;
  readonly fit: FormatFit;
  readonly values: RowValues;
  readonly #picturePaths = new PicturePaths();
  #picked: PickedPair[] | undefined;
  #pickedAsWorse: Set<number> | undefined;
  readonly #store: Store;
  readonly #plan: Plan;
  readonly #evaluation: EvaluationSet;
  readonly #rephrased: Map<number, string>;
  readonly #rejected: RejectedAnswers;
  readonly #secrets: RowSecrets;
  readonly #prompts = promptCache((prompt) => ({
    digest: digestOf(prompt),
    isLoadable: isLoadable(prompt),
    item: this.#evaluation.itemIn(prompt),
  }));

  /** `rephrased` gives the evaluation item that a record asks in other words, by the record's key. */
  constructor(
    store: Store,
    plan: Plan,
    evaluation: EvaluationSet,
    rejected: RejectedAnswers,
    rephrased = new Map<number, string>(),
  ) {
    this.examples = new Examples(store);
    this.#store = store;
    this.#plan = plan;
    this.values = new RowValues(this.examples, kindOf(store, plan));
    this.fit = new FormatFit(plan);
    this.#evaluation = evaluation;
    this.#rephrased = rephrased;
    this.#rejected = rejected;
    this.#secrets = new RowSecrets(store, plan, this.examples);
  }

  /** They grow with the workspace, so a question about one record must not read them. */
  get picked(): PickedPair[] {
    if (this.#picked) return this.#picked;
    const { organ, format } = this.#plan;
    const usesPicks =
      format.takes === 'pairs' && organ === kindOf(this.#store, this.#plan).training;
    this.#picked = agreedPairs(usesPicks ? this.#store.verdicts.picks() : []);
    return this.#picked;
  }

  takes({ kind }: StoredRecord): boolean {
    return kind === this.#plan.kind;
  }

  at(key: number): Candidate | Exclusion {
    return this.of(this.#store.records.get(key));
  }

  /** With `repairs`, a record that has a declared repair is taken as that repair. */
  of(record: StoredRecord, repairs = this.#plan.recipe.repairs): Candidate | Exclusion {
    const isAccepted = this.#plan.recipe.allRecords || !this.#takesAsBad(record);
    const byVerdict = this.#byVerdict(record, isAccepted, repairs);
    this.#pickedAsWorse ??= new Set(this.picked.map(({ worse }) => worse));
    if (!('excluded' in byVerdict) || !this.#pickedAsWorse.has(record.key)) return byVerdict;
    return this.#asWorse(record) ?? byVerdict;
  }

  /** Decides as `of` does, but never takes the record as an example of a bad answer. */
  asGood(record: StoredRecord): Candidate | Exclusion {
    return this.#byVerdict(record, true, this.#plan.recipe.repairs);
  }

  #asWorse(record: StoredRecord): Candidate | undefined {
    const judged = this.examples.judge(record, this.#plan.organ, 'bad', 'rejected');
    if ('excluded' in judged) return undefined;
    // The pick is its verdict, and is of this very text.
    const shortfalls = judged.shortfalls.filter(({ code }) => !OF_VERDICT.includes(code));
    const example = { ...judged, shortfalls };
    if (this.#byRecipe(example, false) || this.#byFormat(record, example, false)) return undefined;
    if (this.#byText(record, example)) return undefined;
    if (this.#secrets.exclusionOf(record, example)) return undefined;
    return { ...this.#candidateOf(record, example, false), isOnlyWorse: true };
  }

  #byVerdict(record: StoredRecord, isAccepted: boolean, repairs: boolean): Candidate | Exclusion {
    const { allRecords } = this.#plan.recipe;
    const judged = allRecords
      ? this.#asWholeRecord(record)
      : this.#judge(record, isAccepted, repairs);
    if ('excluded' in judged) return { record, excluded: judged.excluded };
    const exclusion =
      this.#byReviewers(record) ??
      this.#byRecipe(judged, isAccepted) ??
      this.#byFormat(record, judged, isAccepted) ??
      this.#byText(record, judged) ??
      this.#secrets.exclusionOf(record, judged);
    if (exclusion) return { record, ...exclusion };
    const isGood = isAccepted && !isLabelledBad(judged);
    const conflict = isGood && !allRecords ? this.#conflictOf(record, judged) : undefined;
    if (conflict) return { record, ...conflict };
    const candidate = this.#candidateOf(record, judged, isGood);
    const { original } = judged;
    return original && this.#plan.recipe.corrections
      ? this.#withOriginal(candidate, original)
      : candidate;
  }

  /** The model's words leave too, and so must pass what any rejected answer does. */
  #withOriginal(corrected: Candidate, example: TrainingExample): Candidate | Exclusion {
    const { record, digest } = corrected;
    const exclusion =
      this.#byFormat(record, example, false) ??
      this.#byText(record, example) ??
      this.#secrets.exclusionOf(record, example);
    if (exclusion) return { record, ...exclusion };
    // The record's labels are counted once, with its correction.
    const original = this.#candidateOf(record, { ...example, labels: [] }, false);
    return { ...corrected, original, digest: digestOf(digest + original.digest) };
  }

  #conflictOf(record: StoredRecord, example: TrainingExample): ExclusionReason | undefined {
    const twin = this.#rejected.twinOf(example);
    return (
      this.examples.conflictOf(record, example) ??
      (twin === undefined ? undefined : reasonFor('contradicted', twin))
    );
  }

  #candidateOf(record: StoredRecord, judged: TrainingExample, isGood: boolean): Candidate {
    const { prompt, completion, rejected = '', particulars = '', promptParticulars } = judged;
    const { digest: ofWords } = this.#prompts.memo(prompt);
    const promptDigest = promptParticulars ? digestOf(ofWords + promptParticulars) : ofWords;
    return {
      record,
      example: judged,
      tier: tierOf(judged),
      isGood,
      isBulk: this.#store.reviewStates.isBulk(record.key),
      attached: this.examples.values.attachedTo(record.key),
      rubricAnswers: answerValues(this.#store, record.key, this.#plan.questions),
      promptDigest,
      digest: digestOf(`${promptDigest}${completion}\0${rejected}${particulars}`),
    };
  }

  #takesAsBad(record: StoredRecord): boolean {
    const { format, organ } = this.#plan;
    return (
      (format.takes === 'labelled' || format.takes === 'pairs') &&
      this.examples.statusOf(record, organ) === 'rejected'
    );
  }

  #judge(record: StoredRecord, isGood: boolean, repairs: boolean): ExampleOrReason {
    const { organ, format } = this.#plan;
    if (isGood && organ.isPair && (format.takes !== 'accepted' || format.holdsSource))
      return this.examples.judge(record, organ, 'pair');
    const repair = isGood && repairs ? this.examples.judge(record, organ, 'repair') : undefined;
    if (repair && !('excluded' in repair && repair.excluded.code === 'no-repair')) return repair;
    return this.examples.judge(record, organ, isGood ? 'good' : 'bad');
  }

  /** Its own text stands in for an answer. Its tier says whether it is fit to train on. */
  #asWholeRecord(record: StoredRecord): TrainingExample {
    const { training } = kindOf(this.#store, record);
    const judged = training && this.examples.judge(record, training, 'good');
    const completion = this.examples.textOf(record);
    const isCorrected = correctionOf(this.#store, record) !== undefined;
    const isExample = judged && !('excluded' in judged) && !isLabelledBad(judged) && !isCorrected;
    if (isExample && !this.#conflictOf(record, judged)) return { ...judged, completion };
    return {
      prompt: record.id,
      promptId: record.id,
      promptHasEvidence: false,
      completion,
      lane: '',
      prose: () => '',
      scene: () => undefined,
      labels: [],
      caveats: isCorrected ? [CORRECTION_STAYS] : [],
      shortfalls: [{ code: 'none', text: 'it is no training example' }],
      metadata: { status: record.status },
    };
  }

  #byReviewers({ key, audit }: StoredRecord): ExclusionReason | undefined {
    const { auditedOnly, agreeing: wanted = 0 } = this.#plan.recipe;
    if (auditedOnly && audit !== 'here') return reasonFor('not-audited-here');
    if (auditedOnly && this.#store.reviewStates.isBulk(key)) return reasonFor('not-read');
    const agreeing = wanted > 0 ? this.#store.verdicts.agreeing(key) : 0;
    return agreeing < wanted ? reasonFor('too-few-agree', `${agreeing} of ${wanted}`) : undefined;
  }

  #byRecipe(example: TrainingExample, isGood: boolean): ExclusionReason | undefined {
    const { lane, labels } = example;
    const [shortfall] = example.shortfalls;
    const { recipe, format } = this.#plan;
    if (recipe.lane !== undefined && lane !== recipe.lane) return reasonFor('other-lane');
    if (!isGood && format.takes === 'labelled' && labels.length === 0)
      return reasonFor('no-failure-label');
    return shortfall && !recipe.includeDraft && !recipe.allRecords
      ? { excluded: shortfall, isDraft: true }
      : undefined;
  }

  #byFormat(
    record: StoredRecord,
    { conversation }: TrainingExample,
    isAccepted: boolean,
  ): ExclusionReason | undefined {
    if (!conversation) return undefined;
    const { holdsSource, isBare } = this.#plan.format;
    const surroundings = this.examples.surroundingsOf(record);
    const exclusion = this.fit.exclusionOf(conversation, isAccepted, surroundings);
    if (exclusion || !holdsSource || !isBare) return exclusion;
    const path = this.#picturePaths.clashIn(conversation, surroundings);
    return path === undefined ? undefined : reasonFor('picture-clash', path);
  }

  #byText({ key }: StoredRecord, example: TrainingExample): ExclusionReason | undefined {
    const { prompt, completion, rejected, prose, conversation } = example;
    const known = this.#prompts.memo(prompt);
    const answers = rejected === undefined ? [completion] : [completion, rejected];
    if (!known.isLoadable || !answers.every(isLoadable)) return reasonFor('not-loadable');
    const evaluation = this.#evaluation;
    if (evaluation.files.length === 0) return undefined;
    // Each is compared by itself, or a long prompt would hide an answer that is copied whole.
    const after = conversation ? sidesOf(conversation).after.map(textOf) : [];
    const items = [completion, prose(), ...after].values().map((text) => evaluation.itemIn(text));
    const item = known.item ?? items.find(Boolean) ?? this.#rephrased.get(key);
    return item === undefined ? undefined : reasonFor('contaminated', item);
  }
}
