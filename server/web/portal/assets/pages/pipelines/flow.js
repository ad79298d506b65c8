import { texts } from "../../lib/api.js";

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

const maintained = (/** @type {string} */ kind, /** @type {string} */ table) => `
  SELECT '${kind}', database_name, name, NULL, IF(last_error IS NULL, 'live', 'error'), lag_seconds, NULL, NULL, NULL, last_rows_changed, NULL,
    TIMESTAMPDIFF(SECOND, last_batch_at, NOW()), last_error FROM bourse.${table}`;

// One statement, so that a page left open adds little to the log of queries.
const STATUS = `
  SELECT 'source' AS kind, database_name, name, kind AS medium, state, lag_seconds, lag_records AS pending, lag_bytes, rate, rows_stored AS total,
    rows_rejected AS rejected, TIMESTAMPDIFF(SECOND, last_commit_at, NOW()) AS idle_seconds, last_error FROM bourse.sources
  UNION ALL SELECT 'sink', database_name, name, kind, state, lag_seconds, pending, NULL, NULL, delivered, NULL, NULL, last_error FROM bourse.sinks
  UNION ALL ${maintained("materialized view", "views")}
  UNION ALL ${maintained("cube", "cubes")}
  UNION ALL SELECT 'table', database_name, name, 'hbase', IF(last_error IS NULL, 'live', 'error'), lag_seconds, NULL, NULL, NULL, NULL, NULL, NULL, last_error
    FROM bourse.caches
  UNION ALL SELECT 'mapping', database_name, source, NULL, NULL, NULL, NULL, NULL, NULL, NULL, COUNT(*), NULL, NULL FROM bourse.rejects
    WHERE (database_name, source) IN (SELECT to_database, to_name FROM bourse.dependencies WHERE to_kind = 'mapping')
      AND (database_name, source) NOT IN (SELECT database_name, name FROM bourse.sources) GROUP BY database_name, source`;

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
  for (const status of statuses) {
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
