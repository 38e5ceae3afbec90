// Which digit picks which option.

const BY_POSITION = [...'1234567890'];

export const isDigit = (chord: string): boolean => /^\d$/.test(chord);

/**
 * Among numbers, a digit picks the number that it is, since any other would be misread. An option
 * without a digit is reached with the arrows.
 */
export function digitsFor(labels: string[]): (string | undefined)[] {
  const areNumbers = labels.every((label) => /^-?\d+$/.test(label)) && labels.some(isDigit);
  if (!areNumbers) return labels.map((_, index) => BY_POSITION[index]);
  return labels.map((label) => {
    if (label === '10' && !labels.includes('0')) return '0';
    return isDigit(label) ? label : undefined;
  });
}
