export { render } from "preact";
export { useCallback, useEffect, useErrorBoundary, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
export { html } from "htm/preact";

/** @typedef {import("preact").ComponentChildren} Children */
/** @typedef {import("preact").VNode} VNode */
