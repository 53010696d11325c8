//go:build linux

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

const (
	alertsFile     = "../packaging/monitoring/alerts.yml"
	alertTestsFile = "../packaging/monitoring/alerts_test.yml"
	dashboardFile  = "../packaging/monitoring/dashboard.json"
)

func textOf(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	must(t, err)
	return string(text)
}

func outputOf(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var complaints strings.Builder
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, output, &complaints)
	}
	return string(output)
}

func TestAlertsFireWhenTheyShould(t *testing.T) {
	t.Parallel()
	promtool := testenv.Program(t, "promtool")
	outputOf(t, exec.Command(promtool, "check", "rules", alertsFile))
	outputOf(t, exec.Command(promtool, "test", "rules", alertTestsFile))
}

func TestEveryAlertIsTestedAndExplained(t *testing.T) {
	t.Parallel()
	tests, manual := textOf(t, alertTestsFile), textOf(t, "../docs/operate/monitoring.md")
	for _, match := range regexp.MustCompile(`alert: (\w+)`).FindAllStringSubmatch(textOf(t, alertsFile), -1) {
		name := match[1]
		if !strings.Contains(tests, name+" fires") || !strings.Contains(tests, name+" stays quiet") {
			t.Errorf("%s lacks a test", name)
		}
		if !strings.Contains(manual, "`"+name+"`") {
			t.Errorf("%s is not in the manual", name)
		}
	}
}

func TestTheDashboardsQueriesParse(t *testing.T) {
	t.Parallel()
	promtool := testenv.Program(t, "promtool")
	var dashboard struct {
		Panels []struct {
			Targets []struct {
				Expr string `json:"expr"`
			} `json:"targets"`
		} `json:"panels"`
	}
	must(t, json.Unmarshal([]byte(textOf(t, dashboardFile)), &dashboard))
	var queries []string
	for _, panel := range dashboard.Panels {
		for _, target := range panel.Targets {
			queries = append(queries, strings.ReplaceAll(target.Expr, "$__rate_interval", "1m"))
		}
	}
	if len(queries) == 0 {
		t.Fatal("the dashboard has no queries")
	}

	rules := "groups:\n- name: dashboard\n  rules:\n  - record: query\n    expr: " + strings.Join(queries, "\n  - record: query\n    expr: ")
	file := filepath.Join(t.TempDir(), "rules.yml")
	must(t, os.WriteFile(file, []byte(rules), 0o600))
	outputOf(t, exec.Command(promtool, "check", "rules", file))
}

func TestEveryMonitoredMetricIsServed(t *testing.T) {
	t.Parallel()
	s := serve(t, t.TempDir())
	s.ok("PUT", "/v1/boards/b", "{}")
	s.ok("POST", "/v1/boards/b/scores", `{"member": "ana", "score": 1}`)
	served := string(s.ok("GET", "/metrics", ""))

	selector := regexp.MustCompile(`\b((?:laurel|go|process)_\w+)(\{[^}]*\})?`)
	labelName := regexp.MustCompile(`(\w+)[=!]`)
	for _, file := range []string{alertsFile, dashboardFile} {
		selectors := selector.FindAllStringSubmatch(textOf(t, file), -1)
		if len(selectors) == 0 {
			t.Errorf("%s names no metric", file)
		}
		for _, parts := range selectors {
			metric, matchers := parts[1], parts[2]
			series := regexp.MustCompile(`(?m)^` + metric + `[{ ].*`).FindString(served)
			if series == "" {
				t.Errorf("%s names %s, which is not served", file, metric)
			}
			for _, label := range labelName.FindAllStringSubmatch(matchers, -1) {
				addedByPrometheus := label[1] == "job" || label[1] == "instance"
				if !addedByPrometheus && !strings.Contains(series, label[1]+`="`) {
					t.Errorf("%s selects %s by %s, which it lacks", file, metric, label[1])
				}
			}
		}
	}
}
