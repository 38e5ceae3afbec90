import { useEffect } from 'react';
import type { RecordDetail } from '#shared/records.ts';
import { focusMainTextIfLost, TEXT_BOX } from '../../ui/text-focus.ts';

function onFocusOut({ target }: FocusEvent): void {
  // Only afterwards is it known whether something else has taken the focus.
  if (target instanceof Element && target.matches(TEXT_BOX)) setTimeout(focusMainTextIfLost);
}

/** Gives the focus back to the record's text when a text box is left, or a change removes a button. */
export function useFocusOnText(record: RecordDetail): void {
  useEffect(() => {
    document.addEventListener('focusout', onFocusOut);
    return () => document.removeEventListener('focusout', onFocusOut);
  }, []);
  // Any change to the record may remove the button that had the focus.
  useEffect(focusMainTextIfLost, [record]);
}
