package httpapi

import (
	"context"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/laurelrank/laurel"
)

// metrics are one server's. No label takes its value from a request, so the number of series is bounded.
type metrics struct {
	handler     http.Handler
	requests    *prometheus.CounterVec
	latency     *prometheus.HistogramVec
	submissions *prometheus.CounterVec
	accepted    prometheus.Counter
	duplicates  prometheus.Counter
	batchSizes  prometheus.Histogram
}

func newMetrics(s *Server) *metrics {
	registry := prometheus.NewRegistry()
	liveHeap := collectors.GoRuntimeMetricsRule{Matcher: regexp.MustCompile(`^/gc/heap/live:bytes$`)}
	registry.MustRegister(activityCollector{s.db}, collectors.NewGoCollector(collectors.WithGoCollectorRuntimeMetrics(liveHeap)),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)

	add.NewGauge(prometheus.GaugeOpts{Name: "laurel_build_info", Help: "Always 1, labelled with the version.",
		ConstLabels: prometheus.Labels{"version": s.cfg.Version}}).Set(1)
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "laurel_streams", Help: "Open live streams."},
		func() float64 { streams, _, _ := s.hub.Size(); return float64(streams) })
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "laurel_stream_views", Help: "Distinct views being polled for live streams."},
		func() float64 { _, views, _ := s.hub.Size(); return float64(views) })
	addBudgetMetrics(add, s)

	m := &metrics{
		handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError}),
		requests: add.NewCounterVec(prometheus.CounterOpts{Name: "laurel_http_requests_total",
			Help: "Requests answered. Status 499 is a caller who hung up first."}, []string{"method", "route", "status"}),
		latency: add.NewHistogramVec(prometheus.HistogramOpts{Name: "laurel_http_request_duration_seconds",
			Help: "Time taken to answer, streams and backups aside.", Buckets: prometheus.ExponentialBuckets(0.0001, 2.5, 13)},
			[]string{"method", "route"}),
		submissions: add.NewCounterVec(prometheus.CounterOpts{Name: "laurel_submissions_total",
			Help: "Submissions, single or in batches, by outcome: accepted, duplicate or an error's code."}, []string{"outcome"}),
		batchSizes: add.NewHistogram(prometheus.HistogramOpts{Name: "laurel_batch_size",
			Help: "Submissions in each batch.", Buckets: []float64{1, 3, 10, 30, 100, 300, 1000}}),
	}
	m.accepted = m.submissions.WithLabelValues("accepted")
	m.duplicates = m.submissions.WithLabelValues("duplicate")
	return m
}

func addBudgetMetrics(add promauto.Factory, s *Server) {
	for part, used := range map[string]func() int{
		"bodies": func() int { used, _ := s.memory.bodies.Load(); return used },
		"work":   func() int { used, _ := s.memory.work.Load(); return used + s.memory.smallWork.Used() },
		"views":  func() int { _, _, used := s.hub.Size(); return used },
		"cache":  s.pages.size,
	} {
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: "laurel_budget_used_bytes", Help: "Bytes counted against each part of the memory budget.",
			ConstLabels: prometheus.Labels{"part": part}}, func() float64 { return float64(used()) })
	}
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "laurel_budget_waiting", Help: "Requests that wait for room in the memory budget."},
		func() float64 {
			_, forBodies := s.memory.bodies.Load()
			_, forWork := s.memory.work.Load()
			return float64(forBodies + forWork)
		})
}

// endpoint looks up a route's series once, so that a request that succeeds need not.
func (m *metrics) endpoint(r *route) *endpoint {
	e := &endpoint{route: r, succeeded: m.requests.WithLabelValues(r.method, r.path, strconv.Itoa(r.successStatus()))}
	if !r.isStream() {
		e.latency = m.latency.WithLabelValues(r.method, r.path)
	}
	return e
}

// labels takes a nil endpoint, for a request that matched no route.
func (e *endpoint) labels() (method, path string) {
	if e == nil {
		return "other", "unmatched"
	}
	return e.method, e.path
}

func (m *metrics) observe(e *endpoint, status int, took time.Duration) {
	if e != nil && status == e.successStatus() {
		e.succeeded.Inc()
	} else {
		method, path := e.labels()
		m.requests.WithLabelValues(method, path, strconv.Itoa(status)).Inc()
	}
	if e != nil && e.latency != nil {
		e.latency.Observe(took.Seconds())
	}
}

func (m *metrics) countSubmission(duplicate bool, err error) {
	switch {
	case err != nil:
		m.countRefused(1, err)
	case duplicate:
		m.duplicates.Inc()
	default:
		m.accepted.Inc()
	}
}

func (m *metrics) countBatch(size int, receipt laurel.BatchReceipt, err error) {
	m.batchSizes.Observe(float64(size))
	if err != nil {
		m.countRefused(size, err)
		return
	}
	m.accepted.Add(float64(receipt.Accepted))
	m.duplicates.Add(float64(receipt.Duplicates))
	for _, rejection := range receipt.Rejected {
		m.submissions.WithLabelValues(rejection.Code).Inc()
	}
}

func (m *metrics) countRefused(submissions int, err error) {
	p, _ := problemOf(err)
	m.submissions.WithLabelValues(p.Code).Add(float64(submissions))
}

// activityCollector reports [laurel.Activity], read once for each scrape.
type activityCollector struct{ db *laurel.DB }

// Describe declares nothing in advance, since the series depend on whether the store answers.
func (activityCollector) Describe(chan<- *prometheus.Desc) {}

func (a activityCollector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	activity, err := a.db.Activity(ctx)

	report := func(kind prometheus.ValueType, name string, value float64, help string) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc(name, help, nil, nil), kind, value)
	}
	const counter, gauge = prometheus.CounterValue, prometheus.GaugeValue
	report(gauge, "laurel_store_up", oneIf(err == nil), "1 if the store answered this scrape.")
	report(gauge, "laurel_store_at_risk", oneIf(activity.StoreAtRisk), "1 if Redis has a setting that loses data, and that a start would refuse.")
	report(counter, "laurel_store_emptied_total", float64(activity.StoreEmptied), "Times that Redis, or a master of the Cluster, has come back empty.")
	report(counter, "laurel_write_rounds_total", float64(activity.WriteRounds), "Trips to the store that concurrent writes shared.")
	report(counter, "laurel_writes_total", float64(activity.Writes), "Writes that travelled in those trips.")
	report(counter, "laurel_guard_conflicts_total", float64(activity.GuardConflicts), "Writes tried again because another server changed a row first.")
	report(counter, "laurel_jobs_done_total", float64(activity.JobsDone), "Background jobs finished.")
	report(counter, "laurel_jobs_failed_total", float64(activity.JobsFailed), "Attempts at background jobs that failed and will be retried.")
	report(counter, "laurel_mirror_hits_total", float64(activity.MirrorHits), "Reads of a shard that were answered from this server's copy.")
	report(counter, "laurel_mirror_misses_total", float64(activity.MirrorMisses), "Reads of a shard that the mirror left to Redis.")
	report(gauge, "laurel_mirror_bytes", float64(activity.MirrorBytes), "Memory that the copies take, out of --mirror-budget.")
	report(gauge, "laurel_record_stopped", oneIf(activity.RecordStopped), "1 if the store has lost data, and the SQL record is no longer written.")
	if err != nil {
		return // the rest is unknown, which a zero would hide
	}
	report(gauge, "laurel_jobs_due", float64(activity.JobsDue), "Background jobs waiting to run, in the whole store.")
	report(gauge, "laurel_webhook_backlog", float64(activity.WebhookBacklog), "Closed periods and finals not yet announced, in the whole store.")
	report(gauge, "laurel_record_lag_seconds", activity.RecordLag.Seconds(), "How far the SQL record is behind the store.")
	report(gauge, "laurel_record_lost_rows", float64(activity.RecordLostRows), "Rows that failovers took from the store, and that the SQL record keeps.")
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
