/** Short messages that come and go, and the one dialog that may be open. */

import type { ReactNode } from "react";
import { create } from "zustand";
import { Crash, Stopped } from "../core/client";

interface Notice {
  id: number;
  text: string;
}

export const useNotices = create<{ notices: Notice[]; dialog: ReactNode }>(() => ({ notices: [], dialog: null }));

let lastId = 0;

export function dismiss(id: number): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }));
}

export function notify(text: string): void {
  const id = ++lastId;
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((notice) => notice.text !== text).slice(-2), { id, text }],
  }));
  // Long enough to read it twice.
  setTimeout(() => dismiss(id), 4000 + 60 * text.length);
}

export function sentence(text: string): string {
  // A file's name keeps its case.
  const start = /^\S+\.\w+[ :]/.test(text) ? text.charAt(0) : text.charAt(0).toUpperCase();
  return start + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

export function explain(why: unknown): string {
  if (why instanceof Crash) {
    return `Holotable itself failed on this (${why.message}), and has started again. Your text is as you left it.`;
  }
  return sentence(why instanceof Error ? why.message : String(why));
}

/** Lets work go on in the background, and tells the author if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch((why: unknown) => {
    if (!(why instanceof Stopped)) {
      notify(explain(why));
    }
  });
}

export function showDialog(dialog: ReactNode): void {
  useNotices.setState({ dialog });
}

export function closeDialog(): void {
  showDialog(null);
}
