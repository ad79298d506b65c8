package web

import (
	"github.com/prometheus/client_golang/prometheus"

	"bourse/ingest"
	"bourse/query"
	"bourse/query/system"
)

// healthCollector reads the engine's state at each scrape, so a source or a view that is dropped leaves no series behind.
type healthCollector struct{ engine *query.Engine }

// Describe declares nothing, which lets the metrics come and go.
func (healthCollector) Describe(chan<- *prometheus.Desc) {}

func (c healthCollector) Collect(metrics chan<- prometheus.Metric) {
	var labels prometheus.Labels
	report := func(kind prometheus.ValueType, name, help string, number float64) {
		description := prometheus.NewDesc(name, help, nil, labels)
		metric, err := prometheus.NewConstMetric(description, kind, number)
		if err != nil {
			metric = prometheus.NewInvalidMetric(description, err)
		}
		metrics <- metric
	}
	const gauge, counter = prometheus.GaugeValue, prometheus.CounterValue
	health := c.engine.Health()
	report(gauge, "bourse_connections", "Open sessions, of MySQL and HTTP.", float64(health.Sessions))
	report(gauge, "bourse_queries_running", "Statements that are running.", float64(health.Running))
	report(gauge, "bourse_data_bytes", "The size on disk of the database and its log.", float64(health.DataBytes))
	report(counter, "bourse_commits_total", "Transactions that wrote.", float64(health.Commits))
	report(counter, "bourse_result_cache_hits_total", "Queries that the result cache answered.", float64(health.Results.Hits))
	report(counter, "bourse_result_cache_misses_total", "Queries that it could have answered, but had to run.", float64(health.Results.Misses))
	report(gauge, "bourse_result_cache_bytes", "The size of the answers that it holds.", float64(health.Results.Bytes))
	labels = prometheus.Labels{"version": system.Version}
	report(gauge, "bourse_build_info", "Always 1.", 1)
	for _, source := range health.Sources {
		labels = prometheus.Labels{"database": source.Database, "source": source.Name}
		report(counter, "bourse_source_rows_total", "Rows that the source has stored.", float64(source.Rows))
		report(counter, "bourse_source_rejects_total", "Records that the source has rejected.", float64(source.Rejects))
		report(gauge, "bourse_source_lag_seconds", "How far the source is behind.", source.Behind.Seconds())
		report(gauge, "bourse_source_lag_records", "Records that are known and not yet stored.", float64(source.LagRecords))
		report(gauge, "bourse_source_lag_bytes", "Bytes that are known and not yet stored.", float64(source.LagBytes))
		report(gauge, "bourse_source_failing", "1 while the source cannot read or store.", oneIf(source.State == ingest.Failing))
	}
	for _, view := range health.Views {
		labels = prometheus.Labels{"database": view.Database, "view": view.Name}
		report(gauge, "bourse_view_failing", "1 if the view's last timed refresh failed.", oneIf(view.Failing))
		if !view.At.IsZero() {
			report(gauge, "bourse_view_last_batch_timestamp_seconds", "When the view or cube last changed.", float64(view.At.UnixMilli())/1000)
			report(gauge, "bourse_view_last_batch_rows_read", "Rows that its last batch read.", float64(view.RowsRead))
			report(gauge, "bourse_view_last_batch_rows_changed", "Rows that its last batch changed.", float64(view.RowsChanged))
		}
	}
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
