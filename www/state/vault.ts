/**
 * Storage for data that are too large for the tab's own. The browser's database outlasts the tab,
 * so each text is encrypted under a key that only the tab holds.
 */

import { type IDBPDatabase, openDB } from "idb";

/** What it takes to read a text back. */
export interface Receipt {
  name: string;
  key: number[];
}

/** Texts that nobody can read any more are deleted at this age. */
const LIFETIME_MS = 7 * 24 * 3600 * 1000;
/** A key encrypts one text only, so the nonce need not vary. */
const CIPHER = { name: "AES-GCM", iv: new Uint8Array(12) };

type Database = IDBPDatabase<{ data: { key: string; value: ArrayBuffer } }>;

let opening: Promise<Database> | undefined;

function opened(): Promise<Database> {
  return (opening ??= openDB("likelihood-lab", 1, {
    upgrade: (database) => database.createObjectStore("data"),
  }));
}

function imported({ key }: Receipt): Promise<CryptoKey> {
  const uses: KeyUsage[] = ["encrypt", "decrypt"];
  return crypto.subtle.importKey("raw", Uint8Array.from(key), CIPHER, false, uses);
}

/** The text is written in the background. If that fails, it shows when the text is withdrawn. */
export function deposit(text: string): Receipt {
  const receipt = {
    name: `${String(Date.now())} ${String(Math.random())}`,
    key: [...crypto.getRandomValues(new Uint8Array(32))],
  };
  const write = async (): Promise<void> => {
    const key = await imported(receipt);
    const sealed = await crypto.subtle.encrypt(CIPHER, key, new TextEncoder().encode(text));
    const database = await opened();
    await database.put("data", sealed, receipt.name);
    await database.delete("data", IDBKeyRange.upperBound(String(Date.now() - LIFETIME_MS)));
  };
  write().catch(() => undefined);
  return receipt;
}

export async function withdraw(receipt: Receipt): Promise<string | undefined> {
  try {
    const sealed = await (await opened()).get("data", receipt.name);
    const bytes = sealed && (await crypto.subtle.decrypt(CIPHER, await imported(receipt), sealed));
    return bytes && new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
