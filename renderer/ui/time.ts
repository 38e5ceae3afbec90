/** Making a formatter takes far longer than using one, and a list may show a thousand times. */
const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, {
  dateStyle: 'medium',
  timeStyle: 'short',
});

/** A text that is no time is shown as it is. */
export function formatTime(at: string): string {
  const time = Date.parse(at);
  return Number.isNaN(time) ? at : DATE_AND_TIME.format(time);
}
