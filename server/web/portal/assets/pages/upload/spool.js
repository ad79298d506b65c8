// The server keeps an uploaded file for a while, so it is sent once however often its options change.
import { ApiError, request, signedIn } from "../../lib/api.js";

/** @import { Cell, Column, Progress, Result } from "../../lib/api.js" */
/** @typedef {Record<string, string>} Options */
/** @typedef {{place: string, reason: string, record: string}} Reject */
/** @typedef {{database: string, table: string, row_count: number, reject_count: number, rejects: Reject[]}} Counts */
/** @typedef {Counts & {columns: Column[], rows: Cell[][], profile: Pick<Result, "columns" | "rows">}} Preview */
/** @typedef {{id?: string, preview?: Preview, error?: Error}} Reading A file that could not be read may still have been kept. */

/** @param {Options} options */
const parameters = (options) => new URLSearchParams(Object.entries(options).filter(([, value]) => value));

/**
 * Sends a file by XMLHttpRequest, since fetch cannot say how much has gone.
 * @param {File} file
 * @param {Options} options
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<Reading>}
 */
export const send = (file, options, signal, onProgress) => new Promise((resolve) => {
  const sending = new XMLHttpRequest();
  sending.open("POST", `/api/v1/upload?${parameters({ ...options, name: file.name })}`);
  sending.setRequestHeader("Content-Type", "application/octet-stream");
  sending.responseType = "json";
  sending.upload.onprogress = ({ loaded, total }) =>
    onProgress(loaded < total ? { fraction: loaded / total, detail: "Sending" } : { fraction: null, detail: "Reading" });
  sending.onloadend = () => {
    /** @type {{status: number, response: (Preview & {id?: string, error?: {code: number, message: string}}) | null}} */
    const { status, response } = sending;
    if (status === 401) signedIn.set(null);
    if (status === 200 && response) return resolve({ id: response.id, preview: response });
    const message = response?.error?.message ?? "The file did not reach the server. It may be too large, or the connection was lost.";
    resolve({ id: response?.id, error: new ApiError(message, status, response?.error?.code) });
  };
  signal.addEventListener("abort", () => sending.abort());
  sending.send(file);
});

/**
 * @param {string} id
 * @param {Options} options
 * @param {AbortSignal} signal
 * @returns {Promise<Reading>}
 */
export const reread = (id, options, signal) => request(`/upload/${id}?${parameters(options)}`, { signal })
  .then(async (response) => ({ id, preview: await response.json() }))
  .catch((error) => ({ id: error.status === 404 ? undefined : id, error }));

/**
 * @param {string} id
 * @param {Options} options
 * @returns {Promise<Counts>}
 */
export const load = async (id, options) => (await request(`/upload/${id}/load?${parameters(options)}`, { method: "POST" })).json();

/**
 * Frees the file's place early. It expires anyway, so a failure is of no interest.
 * @param {string | undefined} id
 */
export const forget = (id) => void (id && request(`/upload/${id}`, { method: "DELETE" }).catch(() => {}));
