package suite

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel/internal/server/httpapi"
	"github.com/laurelrank/laurel/internal/testing/manual"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	prompt       = regexp.MustCompile(`(?m)^\$ `)
	shellLine    = regexp.MustCompile(`^(?:[^'\n]|'[^']*')*`) // which goes on while a quote is open
	clockComment = regexp.MustCompile(`^# at (\S+)$`)
	callsLaurel  = regexp.MustCompile(`[ (]laurel `)
)

// Each section of a page runs in Bash against an empty server, and every command must print what the page shows.
// The server has an admin key only if the section uses $LAUREL_ADMIN_KEY.
func TestTheCommandsInTheDocsGetTheRepliesShown(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it builds the command line, and runs Bash and curl")
	}
	if exec.Command(testenv.Program(t, "curl"), "--json", "{}", "--version").Run() != nil && os.Getenv("CI") == "" {
		t.Skip("the examples need curl 7.82")
	}
	binary, source := filepath.Join(t.TempDir(), "laurel"), manual.Path(t, "cmd/laurel")
	build := sync.OnceValues(exec.Command("go", "build", "-o", binary, source).CombinedOutput)
	for _, page := range manual.Pages(t) {
		for section := range strings.SplitSeq(manual.Read(t, page), "\n## ") {
			var blocks []string
			for _, block := range consoleBlock.FindAllStringSubmatch(section, -1) {
				blocks = append(blocks, block[1])
			}
			if blocks == nil {
				continue
			}
			transcript := strings.ReplaceAll(strings.Join(blocks, ""), "\\\n", "")
			t.Run(filepath.Base(page), func(t *testing.T) {
				if callsLaurel.MatchString(transcript) {
					if output, err := build(); err != nil {
						t.Fatalf("%v: %s", err, output)
					}
				}
				replay(t, transcript, filepath.Dir(binary))
			})
		}
	}
}

func replay(t *testing.T, transcript, binaries string) {
	s := embeddedSite(t)
	config, environment := httpapi.Config{Now: s.now}, []string{"PATH=" + binaries + string(os.PathListSeparator) + os.Getenv("PATH")}
	if strings.Contains(transcript, "$LAUREL_ADMIN_KEY") {
		const adminKey = "the-admin-key-of-the-docs"
		config.AdminKeys, environment = []string{adminKey}, append(environment, "LAUREL_ADMIN_KEY="+adminKey)
	}
	service := httptest.NewServer(must(httpapi.New(s.server().DB, config))(t))
	defer service.Close()
	transcript = strings.ReplaceAll(transcript, "localhost:7373", service.Listener.Addr().String())
	if strings.Contains(transcript, "redis-cli ") {
		redis := testenv.Redis(t)
		transcript = strings.NewReplacer("redis-cli ", "redis-cli -u "+redis.URL+" ", "redis://127.0.0.1:6379", redis.URL).Replace(transcript)
	}
	run := startShell(t, append(environment, "LAUREL_URL="+service.URL)...)
	for _, exchange := range prompt.Split(transcript, -1)[1:] {
		command := shellLine.FindString(exchange)
		shown := exchange[len(command):]
		if clock := clockComment.FindStringSubmatch(command); clock != nil {
			s.setClock(instant(clock[1]))
			continue
		}
		if strings.HasPrefix(command, "curl ") && strings.TrimSpace(shown) == "" {
			command += " --fail" // a call whose reply is not shown must succeed
		}
		if got := run(command); !looksLike(got, shown) {
			t.Errorf("%s\n got: %s\nwant: %s", command, got, shown)
		}
	}
}

// startShell returns a function that runs a command in one lasting shell, and gives its standard output.
func startShell(t *testing.T, environment ...string) func(command string) string {
	var complaints strings.Builder
	bash := exec.Command(testenv.Program(t, "bash"), "-e")
	bash.Dir, bash.Env, bash.Stderr = t.TempDir(), environment, &complaints
	in, out := must(bash.StdinPipe())(t), bufio.NewReader(must(bash.StdoutPipe())(t))
	succeed(t, bash.Start())
	t.Cleanup(func() {
		if err := errors.Join(in.Close(), bash.Wait()); err != nil {
			t.Errorf("%v\n%s", err, &complaints)
		}
	})
	return func(command string) string {
		_, err := fmt.Fprintf(in, "{ %s\n} </dev/null; printf '\\0'\n", command)
		succeed(t, err)
		printed, err := out.ReadString(0)
		if err != nil {
			t.Fatalf("this command failed: %s", command)
		}
		return strings.TrimSuffix(printed, "\x00")
	}
}

// looksLike compares texts whatever their layout. In the one that is shown, … stands for a part that varies.
func looksLike(got, shown string) bool {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(compact(shown)), "…", ".*")
	return regexp.MustCompile("^" + pattern + "$").MatchString(compact(got))
}

// compact takes the layout out of JSON values, or of other text.
func compact(text string) string {
	var values []string // an export has several
	for in := jsontext.NewDecoder(strings.NewReader(text)); ; {
		value, err := in.ReadValue()
		if errors.Is(err, io.EOF) {
			return strings.Join(values, " ")
		}
		value = value.Clone()
		if err != nil || value.Compact() != nil {
			return strings.Join(strings.Fields(text), " ")
		}
		values = append(values, string(value))
	}
}
