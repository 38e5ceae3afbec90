import { create } from 'zustand';
import { toFailure } from '#shared/errors.ts';

export interface Toast {
  id: number;
  tone: 'info' | 'warning' | 'error';
  message: string;
  details?: string[];
  action?: { label: string; run(): void };
}

const SHOWN_MS = { info: 5000, warning: 12_000 };
const MAX_ERRORS = 3;

let lastId = 0;
let lastDisabledId = 0;

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

export function dismissToast(id: number): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((each) => each.id !== id) }));
}

/** Takes away the messages that offer an action. */
export function dismissOffers(): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter(({ action }) => !action) }));
}

/** Use this where a new message is about to replace them. Drawing the page without them would delay it. */
export function disableOffers(): void {
  lastDisabledId = lastId;
}

export function takeOffer({ id, action }: Pick<Toast, 'id' | 'action'>): void {
  if (id > lastDisabledId) action?.run();
}

/** A message replaces the one before it. Errors stay until they are dismissed. */
function show(content: Omit<Toast, 'id'>): void {
  const id = ++lastId;
  useToasts.setState(({ toasts }) => {
    const errors = toasts.filter(
      ({ tone, message }) => tone === 'error' && message !== content.message,
    );
    return { toasts: [...errors.slice(1 - MAX_ERRORS), { ...content, id }] };
  });
  if (content.tone !== 'error') setTimeout(() => dismissToast(id), SHOWN_MS[content.tone]);
}

export function toast(message: string, action?: Toast['action']): void {
  show({ tone: 'info', message, action });
}

/** It went through, but not as the user may expect. */
export function toastWarning(message: string, action?: Toast['action']): void {
  show({ tone: 'warning', message, action });
}

export function toastError(error: unknown): void {
  const { code, message, details } = toFailure(error);
  show({ tone: code === 'cancelled' ? 'info' : 'error', message, details });
}
