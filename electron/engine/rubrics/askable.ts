// What a question may ask about in one record.
import { parseAsWritten } from '#shared/json/exact.ts';
import type { JsonObject } from '#shared/json/value.ts';
import {
  type MarkableText,
  markableTexts,
  type RecordLayout,
} from '#shared/rubrics/markable-texts.ts';
import type { Askable } from '#shared/rubrics/question-type.ts';
import { checkContextOf, linksOf } from '../records/stored-links.ts';
import type { ReviewContext } from '../review/context.ts';

/** Gives the record as the window draws it, so that both count a span's offsets in the same text. */
function layoutOf({ store, record, loaded }: ReviewContext): RecordLayout {
  const { kind, text, value } = loaded;
  const { follow } = linksOf(store, record);
  return {
    conversation: kind.conversation?.(parseAsWritten(text, value) as JsonObject),
    view: kind.review?.view?.(loaded, follow),
    prose: kind.display.prose?.(value, follow, { ...checkContextOf(store, record), text }),
  };
}

/** The record's text is read only for a question that needs it. */
export function askableIn(context: ReviewContext): Askable {
  let texts: MarkableText[] | undefined;
  return {
    answerNames() {
      const { kind, value } = context.loaded;
      const conversation = kind.conversation?.(value);
      if (conversation?.pair) return ['chosen', 'rejected'];
      return conversation?.answers?.map(({ name }) => name) ?? [];
    },
    texts() {
      texts ??= markableTexts(layoutOf(context));
      return texts;
    },
  };
}
