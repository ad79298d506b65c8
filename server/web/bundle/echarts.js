import { BarChart, CandlestickChart, LineChart } from "echarts/charts";
import { DataZoomInsideComponent, GridComponent, LegendScrollComponent, TooltipComponent } from "echarts/components";
import { use } from "echarts/core";
import { CanvasRenderer } from "echarts/renderers";

use([BarChart, CandlestickChart, LineChart, DataZoomInsideComponent, GridComponent, LegendScrollComponent, TooltipComponent, CanvasRenderer]);

export { init } from "echarts/core";

/** @typedef {import("echarts").EChartsOption} ChartOption */
/** @typedef {import("echarts").SeriesOption} SeriesOption */
