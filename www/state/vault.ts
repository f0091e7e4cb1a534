/**
 * Storage for data that are too large for the tab's own. The browser's database outlasts the tab,
 * so each text is encrypted under a key that only the tab holds.
 */

import { type IDBPDatabase, openDB } from "idb";

import { whenAnswered } from "../engine/reader.js";

/** What it takes to read a text back. */
export interface Receipt {
  name: string;
  key: number[];
}

/** Texts that nobody can read any more are deleted at this age. */
const LIFETIME_MS = 7 * 24 * 3600 * 1000;
/** A piece of this size is encrypted within a frame. */
const PIECE_BYTES = 2 ** 20;

/** A key encrypts one text only, so a piece's number will do as its nonce. */
function cipher(piece: number): AesGcmParams {
  return { name: "AES-GCM", iv: Uint32Array.of(piece, 0, 0) };
}

type Database = IDBPDatabase<{ data: { key: string; value: ArrayBuffer[] } }>;

let opening: Promise<Database> | undefined;

function opened(): Promise<Database> {
  return (opening ??= openDB("likelihood-lab", 1, {
    upgrade: (database) => database.createObjectStore("data"),
  }));
}

function imported({ key }: Receipt): Promise<CryptoKey> {
  const uses: KeyUsage[] = ["encrypt", "decrypt"];
  return crypto.subtle.importKey("raw", Uint8Array.from(key), "AES-GCM", false, uses);
}

/** The text is written in the background. If that fails, it shows when the text is withdrawn. */
export function deposit(text: string): Receipt {
  const receipt = {
    name: `${String(Date.now())} ${String(Math.random())}`,
    key: [...crypto.getRandomValues(new Uint8Array(32))],
  };
  const write = async (): Promise<void> => {
    const key = await imported(receipt);
    // The data are being read, and their result comes first.
    await whenAnswered();
    const [sealed, room] = [new Array<ArrayBuffer>(), new Uint8Array(PIECE_BYTES)];
    for (let rest = text; rest;) {
      const { read, written } = new TextEncoder().encodeInto(rest.slice(0, PIECE_BYTES + 1), room);
      const bytes = room.subarray(0, written);
      sealed.push(await crypto.subtle.encrypt(cipher(sealed.length), key, bytes));
      rest = rest.slice(read);
    }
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
    const key = await imported(receipt);
    const open = async (piece: ArrayBuffer, index: number): Promise<string> => {
      const bytes = await crypto.subtle.decrypt(cipher(index), key, piece);
      return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
    };
    return sealed && (await Promise.all(sealed.map(open))).join("");
  } catch {
    return undefined;
  }
}
