//go:build linux

package e2e

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// composeService is a service as Compose resolves it.
type composeService struct {
	Command     []string          `json:"command"`
	Environment map[string]string `json:"environment"`
	Healthcheck struct {
		Test []string `json:"test"`
	} `json:"healthcheck"`
}

func composeConfig(t *testing.T, env ...string) *exec.Cmd {
	cmd := exec.Command(testenv.Program(t, "docker-compose"), "--file", "../compose.yaml", "--env-file", os.DevNull, "config", "--format", "json")
	cmd.Env = append([]string{"HOME=" + t.TempDir()}, env...)
	return cmd
}

func TestComposeWantsItsSecrets(t *testing.T) {
	t.Parallel()
	for _, only := range []string{"LAUREL_ADMIN_KEY=a", "POSTGRES_PASSWORD=b"} {
		if output, err := composeConfig(t, only).CombinedOutput(); err == nil || !strings.Contains(string(output), "openssl") {
			t.Errorf("with only %s: %v\n%s", only, err, output)
		}
	}
}

// The file's command, variables and health checks run against installed servers, with loopback ports for its names.
func TestTheComposeFilesSettingsWork(t *testing.T) {
	t.Parallel()
	var file struct {
		Services map[string]composeService `json:"services"`
	}
	resolved := outputOf(t, composeConfig(t, "LAUREL_ADMIN_KEY=the-admin-key-of-the-image", "POSTGRES_PASSWORD=p@ss/w:rd"))
	must(t, json.Unmarshal([]byte(resolved), &file))

	redis := testenv.Redis(t, file.Services["redis"].Command[1:]...)
	postgres, sql := composePostgres(t, file.Services["postgres"].Environment)
	_, postgresPort, _ := net.SplitHostPort(postgres.Addr)
	local := strings.NewReplacer("//redis:6379", "//"+redis.Addr, "@postgres/", "@"+postgres.Addr+"/",
		"redis-cli", "redis-cli -p "+redis.Port, "pg_isready", "pg_isready --port "+postgresPort)
	for _, name := range []string{"redis", "postgres"} {
		shell(t, "/", local.Replace(strings.Join(file.Services[name].Healthcheck.Test[1:], " ")))
	}

	var env []string
	for name, value := range file.Services["laurel"].Environment {
		env = append(env, name+"="+local.Replace(value))
	}
	s, cli := serveWith(t, command("serve"), env)
	cli("board", "put", "b")
	cli("submit", "b", "ana", "5")
	testenv.Eventually(t, "the score reaches the record", func() bool {
		return sql("laurel", "SELECT to_regclass('laurel_entries') IS NOT NULL") == "t" && sql("laurel", "SELECT member FROM laurel_entries") == "ana"
	})
	if strings.Contains(s.log.String(), "WARN") {
		t.Error("the settings draw a warning")
	}

	redis.Kill()
	redis.Start()
	s.awaitReady()
	if top := cli("top", "b"); !strings.Contains(top, "ana") {
		t.Errorf("after Redis restarted:\n%s", top)
	}
}

// composePostgres does what the image does with its variables: it makes a user who needs a password, and a database
// of the same name.
func composePostgres(t *testing.T, env map[string]string) (*testenv.PostgresServer, func(database, query string) string) {
	server, psql := testenv.Postgres(t), testenv.Program(t, "psql")
	sql := func(database, query string) string {
		url := strings.Replace(server.URL, "/postgres?", "/"+database+"?", 1)
		return strings.TrimSpace(outputOf(t, exec.Command(psql, "-XAt", "-c", query, url)))
	}
	user := env["POSTGRES_USER"]
	sql("postgres", fmt.Sprintf("CREATE ROLE %s LOGIN SUPERUSER PASSWORD '%s'", user, env["POSTGRES_PASSWORD"]))
	sql("postgres", "CREATE DATABASE "+user)
	access := "host all postgres 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n"
	must(t, os.WriteFile(sql("postgres", "SHOW hba_file"), []byte(access), 0o600))
	server.Stop()
	server.Start()
	return server, sql
}
