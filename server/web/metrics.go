package web

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"bourse/query"
	"bourse/query/system"
)

// metrics is what /metrics reports. No label holds a user, a statement or a URL, so that no client can add series.
type metrics struct {
	registry                                  *prometheus.Registry
	statements, errors, rows, rowsRead, paths *prometheus.CounterVec
	latency                                   *prometheus.HistogramVec
	requests                                  *prometheus.CounterVec
	requestLatency                            *prometheus.HistogramVec
}

var latencyBuckets = []float64{0.0005, 0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1, 5, 10, 60, 300}

func newMetrics(engine *query.Engine) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), healthCollector{engine})
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return promauto.With(registry).NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	histogram := func(name, help, label string) *prometheus.HistogramVec {
		return promauto.With(registry).NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: help, Buckets: latencyBuckets}, []string{label})
	}
	m := &metrics{
		registry:       registry,
		statements:     counter("bourse_queries_total", "Statements that have ended.", "service"),
		errors:         counter("bourse_query_errors_total", "Statements that have failed, by MySQL's error number.", "service", "code"),
		rows:           counter("bourse_rows_total", "Rows that statements returned or changed.", "service"),
		rowsRead:       counter("bourse_rows_read_total", "Rows that statements read from storage.", "service"),
		paths:          counter("bourse_paths_total", "Paths that statements simulated.", "service"),
		latency:        histogram("bourse_query_duration_seconds", "How long statements took.", "service"),
		requests:       counter("bourse_http_requests_total", "HTTP requests that have been answered.", "code", "method"),
		requestLatency: histogram("bourse_http_request_duration_seconds", "How long HTTP requests took.", "route"),
	}
	// A rate needs a series to be there before its first event.
	for _, service := range []string{query.ServiceMySQL, query.ServiceHTTP, query.ServicePortal} {
		m.statements.WithLabelValues(service)
		m.latency.WithLabelValues(service)
	}
	engine.Observe(m.observe)
	return m
}

func (m *metrics) observe(statement query.Finished) {
	service := statement.Service
	m.statements.WithLabelValues(service).Inc()
	m.latency.WithLabelValues(service).Observe(statement.Time.Seconds())
	m.rows.WithLabelValues(service).Add(float64(statement.Rows))
	m.rowsRead.WithLabelValues(service).Add(float64(statement.RowsRead))
	m.paths.WithLabelValues(service).Add(float64(statement.Paths))
	if statement.Failure != 0 {
		m.errors.WithLabelValues(service, strconv.Itoa(int(statement.Failure))).Inc()
	}
}

func (m *metrics) counted(all http.Handler) http.Handler {
	return promhttp.InstrumentHandlerCounter(m.requests, all)
}

func (m *metrics) timed(route route) http.Handler {
	labels := prometheus.Labels{"route": strings.TrimSuffix(route.pattern, "{$}")}
	return promhttp.InstrumentHandlerDuration(m.requestLatency.MustCurryWith(labels), route.serve)
}

// serveMetrics needs no login from this machine. Through a proxy, everyone seems to be on it.
func (s *Server) serveMetrics(w http.ResponseWriter, r *http.Request) error {
	report := promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{})
	if clientAddress(r).IsLoopback() && !isProxied(r) {
		report.ServeHTTP(w, r)
		return nil
	}
	return s.withCaller(func(w http.ResponseWriter, r *http.Request, c caller) error {
		err := s.engine.System().Require(c.account, system.ProcessPrivilege, "", "")
		if err == nil {
			report.ServeHTTP(w, r)
		}
		return err
	})(w, r)
}
