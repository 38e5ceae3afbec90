// Tells whether a format can hold a conversation, and which format would hold them all.

import { type Conversation, partsOf } from '#shared/conversation.ts';
import type { Reason } from '#shared/training.ts';
import { isCorrected } from '../conversation/corrected.ts';
import { MARKED_BAD, UNCLEAR_LABEL } from '../conversation/doubts.ts';
import { findPicture, isWebAddress } from '../conversation/pictures.ts';
import { isPlain } from '../conversation/sides.ts';
import type { Surroundings } from '../validation/rule.ts';
import type { ExportFormat } from './formats/format.ts';
import { FORMATS } from './formats/index.ts';
import { cannotHold } from './formats/limits.ts';
import { type ExclusionReason, reasonFor } from './reasons.ts';
import type { Plan } from './recipe.ts';

function pictureFault(conversation: Conversation, surroundings: Surroundings): string | undefined {
  for (const { medium, source } of partsOf(conversation.turns, 'media')) {
    if (medium !== 'image' || isWebAddress(source)) continue;
    const found = findPicture(source, surroundings);
    if ('fault' in found) return found.fault;
  }
  return undefined;
}

export class FormatFit {
  readonly #plan: Plan;
  /** These other formats take the same records, and have held each of them so far. */
  #others: ExportFormat[];
  #hasLeftOut = false;

  constructor(plan: Plan) {
    const { format } = plan;
    this.#plan = plan;
    this.#others = FORMATS.filter(
      ({ id, takes, holdsSource }) =>
        id !== format.id &&
        takes !== 'records' &&
        (holdsSource || (takes === 'pairs') === (format.takes === 'pairs')),
    );
  }

  /** It is absent where the recipe's own format holds every row, and where none does. */
  get suggestion(): ExportFormat | undefined {
    return this.#hasLeftOut ? this.#others[0] : undefined;
  }

  /** `isAccepted` is false for a record that is here as a rejected answer, whatever its label. */
  exclusionOf(
    conversation: Conversation,
    isAccepted: boolean,
    surroundings: Surroundings,
  ): ExclusionReason | undefined {
    const hasCorrection = isCorrected(conversation);
    const isSimple = isPlain(conversation);
    if (isSimple && !hasCorrection && (conversation.label?.meaning ?? 'good') === 'good')
      return undefined;
    const fault = isSimple ? undefined : pictureFault(conversation, surroundings);
    const exclusionFrom = (format: ExportFormat): ExclusionReason | undefined => {
      if (hasCorrection && format.holdsSource) return { excluded: cannotHold('correction') };
      const byLabel = isAccepted ? this.#byLabel(conversation, format) : undefined;
      if (byLabel) return { excluded: byLabel, detail: conversation.label?.json };
      const excluded = format.reasonAgainst?.(conversation);
      if (excluded) return { excluded };
      return fault && !format.holdsSource ? reasonFor('picture-missing', fault) : undefined;
    };
    this.#others = this.#others.filter((format) => !exclusionFrom(format));
    const exclusion = exclusionFrom(this.#plan.format);
    this.#hasLeftOut ||= exclusion !== undefined;
    return exclusion;
  }

  #byLabel({ label }: Conversation, format: ExportFormat): Reason | undefined {
    if (!label || label.meaning === 'good' || format.holdsSource) return undefined;
    const isLabelled = format.takes === 'labelled';
    if (label.meaning === 'bad') return isLabelled ? undefined : MARKED_BAD;
    const isCarried = this.#plan.recipe.keep.includes(label.key) && !isLabelled && !format.isBare;
    return isCarried ? undefined : UNCLEAR_LABEL;
  }
}
