import { texts, unlessDenied } from "../../lib/api.js";

/**
 * Something that rows pass through. Sources, sinks and mappings each have names of their own, apart from tables'.
 * @typedef {object} Stage
 * @property {string} id
 * @property {string} space source, sink, mapping or table
 * @property {string} database
 * @property {string} name
 * @property {string} kind
 * @property {Record<string, string>} status its row of STATUS, or no columns
 * @property {number} [rate] rows a second
 */
/** @typedef {{from: string, to: string}} Step */
/** @typedef {{stages: Map<string, Stage>, steps: Step[], at: number}} Flow */

const RECENT_SECONDS = 5;

const STATUS = "SELECT *, TIMESTAMPDIFF(SECOND, changed_at, NOW()) AS idle_seconds FROM bourse.pipelines";
const MAPPING_REJECTS = `SELECT 'mapping' AS kind, database_name, source AS name, COUNT(*) AS rejected FROM bourse.rejects
  WHERE (database_name, source) IN (SELECT to_database, to_name FROM bourse.dependencies WHERE to_kind = 'mapping')
    AND (database_name, source) NOT IN (SELECT database_name, name FROM bourse.pipelines WHERE kind = 'source') GROUP BY database_name, source`;

/**
 * @param {string} space
 * @param {string} database
 * @param {string} name
 */
export const stageId = (space, database, name) => JSON.stringify([space, database, name]);

/**
 * @param {AbortSignal} signal
 * @param {Flow} [last] the reading before, which gives a sink its rate
 * @returns {Promise<Flow>}
 */
export async function loadFlow(signal, last) {
  const [dependencies, statuses] = await Promise.all([texts("SELECT * FROM bourse.dependencies", { signal }), texts(STATUS, { signal })]);
  const at = performance.now();
  const hasMappings = dependencies.some((row) => row.to_kind === "mapping");
  const rejects = hasMappings ? await unlessDenied(texts(MAPPING_REJECTS, { signal })) : undefined;
  /** @type {Map<string, Stage>} */
  const stages = new Map();
  /** @type {(kind: string, database: string, name: string) => Stage} */
  const stageOf = (kind, database, name) => {
    const space = ["source", "sink", "mapping"].includes(kind) ? kind : "table";
    const id = stageId(space, database, name);
    const stage = stages.get(id) ?? { id, space, database, name, kind, status: {} };
    stages.set(id, stage);
    return stage;
  };
  const steps = dependencies.map((row) => ({
    from: stageOf(row.from_kind, row.from_database, row.from_name).id,
    to: stageOf(row.to_kind, row.to_database, row.to_name).id,
  }));
  for (const status of [...statuses, ...(rejects ?? [])]) {
    const stage = Object.assign(stageOf(status.kind, status.database_name, status.name), { status });
    const before = last?.stages.get(stage.id)?.status.total;
    if (stage.kind === "source") stage.rate = Number(status.rate);
    if (stage.kind === "sink" && last && before) stage.rate = Math.max(Number(status.total) - Number(before), 0) / ((at - last.at) / 1000);
  }
  return { stages, steps, at };
}

/**
 * The stages whose rows have just changed. Tables and plain views report nothing, so they follow what feeds them.
 * @param {Stage[]} stages
 * @param {Step[]} steps
 */
export function activeAmong(stages, steps) {
  const isActive = (/** @type {Stage} */ { rate, status }) => rate ?? (Number(status.total) > 0 && Number(status.idle_seconds) < RECENT_SECONDS);
  const silent = new Set(stages.filter(({ kind }) => kind === "table" || kind === "view").map(({ id }) => id));
  return follow(steps.filter(({ to }) => silent.has(to)), stages.filter(isActive).map(({ id }) => id), "from", "to");
}

/** @type {(steps: Step[], ids: string[], near: keyof Step, far: keyof Step) => Set<string>} */
const follow = (steps, ids, near, far) => {
  const reached = new Set(ids);
  for (const id of reached) steps.filter((step) => step[near] === id).forEach((step) => reached.add(step[far]));
  return reached;
};

/**
 * The stages that rows reach from some, or come from, with those themselves.
 * @param {Step[]} steps
 * @param {string[]} ids
 */
export const lineage = (steps, ids) => new Set([...follow(steps, ids, "from", "to"), ...follow(steps, ids, "to", "from")]);
