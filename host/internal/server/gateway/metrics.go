package gateway

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"plingside/protocol"
)

// metrics name no visitor, site or action.
type metrics struct {
	registry                *prometheus.Registry
	sockets, running        prometheus.Gauge
	tasks, tokens, refusals *prometheus.CounterVec
	durations               prometheus.Histogram
}

func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	counter := func(name, help, label string) *prometheus.CounterVec {
		return add.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
	}
	return &metrics{
		registry: registry,
		sockets:  add.NewGauge(prometheus.GaugeOpts{Name: "plingside_sockets", Help: "Visitors' open sockets."}),
		running:  add.NewGauge(prometheus.GaugeOpts{Name: "plingside_tasks_running", Help: "Tasks under way."}),
		tasks:    counter("plingside_tasks_total", "Tasks that ended.", "outcome"),
		tokens:   counter("plingside_tokens_total", "The model's tokens in those tasks.", "direction"),
		refusals: counter("plingside_refusals_total", "Connections and requests that were refused.", "reason"),
		durations: add.NewHistogram(prometheus.HistogramOpts{Name: "plingside_task_duration_seconds", Help: "How long tasks took, with the waits for the visitor.",
			Buckets: prometheus.ExponentialBuckets(0.25, 2, 10)}),
	}
}

func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

func (m *metrics) refused(reason string) { m.refusals.WithLabelValues(reason).Inc() }

func (m *metrics) task() (over func()) {
	m.running.Inc()
	return m.running.Dec
}

func (m *metrics) ended(summary protocol.Summary) {
	m.tasks.WithLabelValues(string(summary.Outcome)).Inc()
	m.tokens.WithLabelValues("input").Add(float64(max(summary.InputTokens, 0)))
	m.tokens.WithLabelValues("output").Add(float64(max(summary.OutputTokens, 0)))
	m.durations.Observe(float64(summary.DurationMs) / 1000)
}
