// What a kind provides so that its records take verdicts.
import type { AuditView } from '#shared/audit.ts';
import type { Message } from '#shared/conversation.ts';
import type { JsonEdit } from '#shared/json/edit.ts';
import type { Json, JsonObject } from '#shared/json/value.ts';
import type { ReviewVocabulary } from '#shared/kinds.ts';
import type { Note, Review, ReviewChange } from '#shared/review.ts';
import type { Content } from '../content.ts';
import type { CheckContext, FollowRef, Surroundings } from '../validation/rule.ts';

/** An exchange is the prompt and answer that a verdict is about. */
export interface Exchange {
  /** It is absent while the prompt cannot be read. */
  prompt?: Message[];
  answer: string;
  /** A record that is a pair calls this answer the worse. */
  worseAnswer?: string;
  /** Holds all that bears on training. An acceptance holds while this is exactly the same. */
  judged: Json;
}

export interface ReviewFormat {
  vocabulary: ReviewVocabulary;
  read(value: JsonObject, storedReview?: string): Review;
  /** The format has no field for a verdict, so the workspace holds the review. */
  isStoredInWorkspace?: boolean;
  /** `content` is the record without its review fields. Without this, a verdict is about all of that. */
  exchange?(content: JsonObject, surroundings: Surroundings): Exchange;
  /** Tells whether the released versions hid some of the record, so that no acceptance from then holds. */
  wasPartlyHidden?(value: JsonObject): boolean;
  edits(value: JsonObject, change: ReviewChange, reviewer: string): JsonEdit[];
  /** Gives the edits that make the record say who wrote each of these, which are its own notes. */
  nameAuthors?(value: JsonObject, notes: Note[]): JsonEdit[];
  /** Gives the edits that bring back the verdict of an earlier text, exactly as it stood. */
  revert?(earlier: JsonObject): JsonEdit[];
  /** These top-level keys hold the review, and so are no part of what a verdict is about. */
  reviewKeys: string[];
  prompt(value: JsonObject, follow: FollowRef): string | undefined;
  /** Says why a person may not make this edit. `before` may come from broken text. */
  objections?(
    before: Content & { isJson: boolean },
    after: Content,
    checkContext: CheckContext,
  ): string[];
  /** Lays out an answer that has a raw and a parsed form. */
  view?(content: Content, follow: FollowRef): AuditView;
}
