// What a question may ask about in one record.
import type { Askable } from '#shared/rubrics/question-type.ts';
import type { ReviewContext } from '../review/context.ts';

/** The record's text is read only for a question that needs it. */
export function askableIn(context: ReviewContext): Askable {
  return {
    answerNames() {
      const { kind, value } = context.loaded;
      const conversation = kind.conversation?.(value);
      if (conversation?.pair) return ['chosen', 'rejected'];
      return conversation?.answers?.map(({ name }) => name) ?? [];
    },
  };
}
