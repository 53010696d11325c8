package suite

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel/internal/server/httpapi"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	prompt       = regexp.MustCompile(`(?m)^\$ `)
	shellLine    = regexp.MustCompile(`^(?:[^'\n]|'[^']*')*`) // which goes on while a quote is open
	clockComment = regexp.MustCompile(`^# at (\S+)$`)
	curlCommand  = regexp.MustCompile(`^curl (?:-X ([A-Z]+) )?(?:'localhost:7373([^']+)'|localhost:7373([\w/.-]+))(?:\s+--json '([^']+)')?( > /dev/null)?$`)
)

// Each section of a page starts on an empty store, and every command in it must get the reply that is printed.
func TestTheCommandsInTheDocsGetTheRepliesShown(t *testing.T) {
	t.Parallel()
	for _, page := range []string{"../../../README.md", "../../../docs/recipes.md", "../../../docs/time.md", "../../../docs/windows.md", "../../../docs/movement.md", "../../../docs/members.md", "../../../docs/many-boards.md", "../../../docs/competitions.md"} {
		text := strings.ReplaceAll(string(must(os.ReadFile(page))(t)), "\r\n", "\n")
		sections := 0
		for section := range strings.SplitSeq(text, "\n## ") {
			var blocks []string
			for _, block := range consoleBlock.FindAllStringSubmatch(section, -1) {
				blocks = append(blocks, block[1])
			}
			transcript := strings.ReplaceAll(strings.Join(blocks, ""), "\\\n", "")
			if title, _, _ := strings.Cut(section, "\n"); transcript != "" {
				sections++
				t.Run(title, func(t *testing.T) { replay(t, transcript) })
			}
		}
		equal(t, sections > 0, true)
	}
}

func replay(t *testing.T, transcript string) {
	s := embeddedSite(t)
	service := httptest.NewServer(must(httpapi.New(s.server().DB, httpapi.Config{Now: s.now}))(t))
	defer service.Close()
	for _, exchange := range prompt.Split(transcript, -1)[1:] {
		command := shellLine.FindString(exchange)
		shown := exchange[len(command):]
		if clock := clockComment.FindStringSubmatch(command); clock != nil {
			s.setClock(instant(clock[1]))
			continue
		}
		if got := curl(t, service, command); compact(t, got) != compact(t, shown) {
			t.Errorf("%s\n got: %s\nwant: %s", command, got, shown)
		}
	}
}

// curl returns what a command would print. One that discards its reply must succeed.
func curl(t *testing.T, service *httptest.Server, command string) string {
	parts := curlCommand.FindStringSubmatch(command)
	if parts == nil {
		t.Fatalf("this test cannot read the command: %s", command)
	}
	method, path, body, discards := parts[1], parts[2]+parts[3], parts[4], parts[5] != ""
	if body != "" {
		method = cmp.Or(method, http.MethodPost)
	}
	request := must(http.NewRequestWithContext(t.Context(), method, service.URL+path, strings.NewReader(body)))(t)
	if body != "" {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := service.Client().Do(request)
	succeed(t, err)
	defer response.Body.Close()
	reply := string(must(io.ReadAll(response.Body))(t))
	if discards && response.StatusCode < http.StatusMultipleChoices {
		return ""
	}
	return reply
}

func compact(t *testing.T, text string) string {
	var values []string // an export has several
	for in := jsontext.NewDecoder(strings.NewReader(text)); ; {
		value, err := in.ReadValue()
		if errors.Is(err, io.EOF) {
			return strings.Join(values, "\n")
		}
		value = must(value, err)(t).Clone()
		succeed(t, value.Compact())
		values = append(values, string(value))
	}
}
