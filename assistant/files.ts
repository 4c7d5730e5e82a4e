import type { ChosenFile } from "../protocol";
import { ProblemError } from "../protocol/problem";
import { t } from "./words";

const MOST_MEGABYTES = 5;

/** Hands a file over as bytes: the host decodes it. */
export async function readChosen(file: File): Promise<ChosenFile> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new ProblemError({ code: "file_too_large", ...t.fileTooLarge(file.name, MOST_MEGABYTES) });
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { name: file.name, content: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

/** Saves a file under a name made from a title. */
export function download(title: string, ending: string, type: string, content: BlobPart): void {
  const words = title.match(/[\p{L}\p{N}]+/gu) ?? ["plingside"];
  const link = document.createElement("a");
  link.download = `${[...words.join("-").toLowerCase()].slice(0, 60).join("")}.${ending}`;
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.click();
  URL.revokeObjectURL(link.href);
}

/** Saves a file that the host wrote. `kind` goes before its extension. */
export function saveFile({ name, content }: ChosenFile, kind = ""): void {
  const [bytes, dot] = [Uint8Array.from(atob(content), (char) => char.charCodeAt(0)), name.lastIndexOf(".")];
  download(name.slice(0, dot), kind + name.slice(dot + 1), "application/octet-stream", bytes);
}

export function downloadJson(title: string, ending: string, value: unknown): void {
  download(title, ending, "application/json", `${JSON.stringify(value, null, 2)}\n`);
}
