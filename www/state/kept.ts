/** The state, kept for as long as the tab is open so that a reload loses nothing. */

import { OwnData, toText } from "../engine/own-data.js";
import type { State } from "./state.js";
import { deposit, type Receipt, withdraw } from "./vault.js";

/** The tab's storage holds a few megabytes. Further data go to the vault. */
const MOST_INLINE = 1e6;
const LOST = "This browser could not keep your data through the reload. Open the file again.";

export interface Kept {
  state: State;
  /** The address under which the user changed it. Undefined if it is just as it opened. */
  address: string | undefined;
  problems: string[];
}

interface Stored {
  address?: string;
  texts: (string | Receipt)[];
  /** As JSON, with each `data` replaced by its index in `texts`. */
  state: string;
}

const receipts = new WeakMap<OwnData, Receipt>();

export function keep(key: string, state: State, address: string | undefined): void {
  const indices = new Map<OwnData, number>();
  const index = (data: OwnData): number => {
    if (!indices.has(data)) indices.set(data, indices.size);
    return indices.get(data) ?? 0;
  };
  // The newest data have the first claim on the room.
  for (const experiment of [state.shown, state.own, ...state.history.toReversed()])
    if (experiment?.data) index(experiment.data);
  const json = JSON.stringify(state, (_, value: unknown) =>
    value instanceof OwnData ? index(value) : value,
  );

  let room = MOST_INLINE;
  const stored = (data: OwnData): string | Receipt => {
    const text = toText(data.content);
    if (text.length <= room) return ((room -= text.length), text);
    const receipt = receipts.get(data) ?? deposit(text);
    receipts.set(data, receipt);
    return receipt;
  };
  attempt(() => {
    sessionStorage.removeItem(key);
    const texts = [...indices.keys()].map(stored);
    sessionStorage.setItem(key, JSON.stringify({ address, texts, state: json } satisfies Stored));
  });
}

export async function recall(key: string): Promise<Kept | undefined> {
  const stored = attempt(() => JSON.parse(sessionStorage.getItem(key) ?? "null") as Stored | null);
  if (!stored) return undefined;
  // Lost data must not give way to an example, which would be tested against their H₀.
  const lost = new OwnData("");
  const revived = async (item: string | Receipt): Promise<OwnData> => {
    if (typeof item === "string") return new OwnData(item);
    const text = await withdraw(item);
    if (text === undefined) return lost;
    const data = new OwnData(text);
    receipts.set(data, item);
    return data;
  };
  const all = await Promise.all(stored.texts.map(revived));
  const state = JSON.parse(stored.state, (name, value: unknown) =>
    name === "data" && typeof value === "number" ? all[value] : value,
  ) as State;
  return {
    state: { ...state, history: state.history.filter(({ data }) => data !== lost) },
    address: stored.address,
    problems: state.own?.data === lost ? [LOST] : [],
  };
}

/** A sandboxed page has no storage. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
