//go:build linux

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// image is what the Dockerfile's steps leave when they are carried out in folders, with the installed Go in place of
// the base image's.
type image struct {
	root     string
	user     syscall.Credential
	env, run []string
}

func replayDockerfile(t *testing.T) image {
	built := image{root: t.TempDir()}
	must(t, os.Chmod(built.root, 0o755))
	stage := t.TempDir()
	inStage := strings.NewReplacer("/src", stage+"/src", "/out", stage+"/out")
	context, folder := buildContext(t), stage

	for line := range strings.Lines(strings.ReplaceAll(textOf(t, "../Dockerfile"), "\\\n", " ")) {
		instruction, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch instruction {
		case "", "#", "FROM", "ARG", "VOLUME", "EXPOSE":
		case "WORKDIR":
			folder = inStage.Replace(rest)
			must(t, os.MkdirAll(folder, 0o755))
		case "RUN":
			shell(t, folder, "TARGETOS=linux TARGETARCH="+runtime.GOARCH+" VERSION=v9.9.9; "+inStage.Replace(rest))
		case "COPY":
			if fromStage, ok := strings.CutPrefix(rest, "--from=build "); ok {
				built.copy(t, strings.Fields(fromStage), inStage)
			} else {
				words := strings.Fields(rest)
				last := len(words) - 1
				shell(t, context, fmt.Sprintf("cp -r %s %q", strings.Join(words[:last], " "), filepath.Join(folder, words[last])))
			}
		case "USER":
			_, err := fmt.Sscanf(rest, "%d:%d", &built.user.Uid, &built.user.Gid)
			must(t, err)
		case "ENV":
			built.env = append(built.env, strings.Fields(rest)...)
		case "ENTRYPOINT", "CMD":
			var words []string
			must(t, json.Unmarshal([]byte(rest), &words))
			built.run = append(built.run, words...)
		default:
			t.Fatalf("this test cannot replay %s", line)
		}
	}
	return built
}

// buildContext copies the checkout without what .dockerignore names.
func buildContext(t *testing.T) string {
	patterns := strings.NewReplacer("\n/", "\n./", "**/", "").Replace("\n" + textOf(t, "../.dockerignore"))
	context, ignored := t.TempDir(), filepath.Join(t.TempDir(), "ignored")
	must(t, os.WriteFile(ignored, []byte(patterns), 0o600))
	shell(t, "..", fmt.Sprintf("tar -c --exclude-from %q . | tar -x -C %q", ignored, context))
	return context
}

// copy takes the words of a COPY from the build stage: perhaps an owner, and then a source and a target.
func (i image) copy(t *testing.T, words []string, inStage *strings.Replacer) {
	source, target := inStage.Replace(words[len(words)-2]), i.root+words[len(words)-1]
	script := fmt.Sprintf("umask 022; mkdir -p %q; cp -rL %q %q", filepath.Dir(target), source, target)
	if owner, ok := strings.CutPrefix(words[0], "--chown="); ok {
		script += fmt.Sprintf("; chown -R %s %q", owner, target)
	}
	shell(t, "/", script)
}

func shell(t *testing.T, folder, script string) {
	t.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = folder
	outputOf(t, cmd)
}

// serveWith starts cmd with no variables but env, a loopback address and an admin key. cli runs a command against it.
func serveWith(t *testing.T, cmd *exec.Cmd, env []string) (s *server, cli func(...string) string) {
	const key = "the-admin-key-of-the-image"
	s = &server{t: t, addr: "127.0.0.1:" + testenv.FreePort(t), cmd: cmd}
	cmd.Env = append(append([]string{"LAUREL_ADMIN_KEY=" + key}, env...), "LAUREL_LISTEN="+s.addr)
	cmd.Stderr = &s.log
	must(t, cmd.Start())
	t.Cleanup(func() {
		s.kill()
		t.Log(s.log.String())
	})
	s.awaitReady()
	return s, func(args ...string) string {
		return outputOf(t, command(append(args, "--url", "http://"+s.addr, "--key", key)...))
	}
}

func TestTheImageRanksAndKeepsItsData(t *testing.T) {
	t.Parallel()
	if os.Getuid() != 0 {
		testenv.Missing(t, "root's right to enter the image")
	}
	built := replayDockerfile(t)
	if built.user.Uid == 0 {
		t.Error("the image runs as root")
	}
	start := func() (*server, func(...string) string) {
		return serveWith(t, &exec.Cmd{Path: built.run[0], Args: built.run, Dir: "/", SysProcAttr: &syscall.SysProcAttr{
			Chroot: built.root, Credential: &built.user, Pdeathsig: syscall.SIGKILL,
		}}, built.env)
	}

	s, cli := start()
	cli("board", "put", "b", "--periods", "all,day", "--timezone", "Asia/Seoul") // the image has no files of zones
	cli("submit", "b", "ana", "5")
	cli("backup", "-")
	s.terminate()
	if !strings.Contains(s.log.String(), "version=v9.9.9") {
		t.Error("VERSION does not name the build")
	}
	_, cli = start()
	if top := cli("top", "b"); !strings.Contains(top, "ana") {
		t.Errorf("after a restart:\n%s", top)
	}
}
