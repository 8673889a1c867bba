import { useEffect, useState } from "react";
import { explain } from "../ui/notices";
import { Stopped } from "./client";

export interface Answer<T> {
  /** The last answer. It stays while the next is worked out, so that nothing flickers. */
  value?: T;
  error?: string;
  /** Whether the value or the error is for the present question. */
  isCurrent: boolean;
}

/** Calls `ask` whenever it changes and has then stood for `delay` milliseconds. It must come from `useCallback`. */
export function useAnswer<T>(ask: () => Promise<T>, delay = 0): Answer<T> {
  const [last, setLast] = useState<{ value?: T; error?: string; ask?: unknown }>({});

  useEffect(() => {
    let isWanted = true;
    const timer = setTimeout(() => {
      ask().then(
        (value) => {
          if (isWanted) {
            setLast({ value, ask });
          }
        },
        (why: unknown) => {
          if (isWanted && !(why instanceof Stopped)) {
            setLast({ error: explain(why), ask });
          }
        },
      );
    }, delay);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [ask, delay]);

  return { value: last.value, error: last.error, isCurrent: last.ask === ask };
}
