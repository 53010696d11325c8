package console_test

import (
	"os/exec"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// takesAway matches the calls that would spoil those after them.
var takesAway = regexp.MustCompile(`-X DELETE|/(pop|void|clear|bans/ana)'`)

func runReference(b *tab) {
	testenv.Program(b.T, "curl")
	b.visit("/#/api")
	b.enter("[name=filter]", "post {board}/scores")
	b.click(".routes .operation:not([hidden]) summary")
	b.reads(".operation[open] dt", "only_existing")
	b.eval(`document.querySelectorAll(".operation").forEach((details) => details.open = true)`)
	b.until("every route to open", `() => !document.querySelector(".operation:not(:has(.call))")`)

	b.reads(".operation p", "Put in the member and the secret")

	run := func(call string) {
		shell := exec.CommandContext(b.Context(), "sh", "-ec", `curl() { command curl -sS --noproxy '*' --fail-with-body "$@"; }`+"\n"+call)
		shell.Dir, shell.Env = b.TempDir(), append(shell.Environ(), "LAUREL_KEY="+adminKey)
		output, err := shell.CombinedOutput()
		if err != nil {
			b.Errorf("%s\n%v: …%s", call, err, output[max(0, len(output)-300):])
		}
	}
	prepare := b.eval(`document.querySelector("#prepare .call").textContent`)
	run(prepare)
	calls := b.eval(`[...document.querySelectorAll(".routes .call")].map((call) => call.textContent).join("\n\n")`)
	for call := range strings.SplitSeq(calls, "\n\n") {
		if strings.Contains(call, "--no-buffer") { // a stream has no end
			call = strings.Replace(call, "curl", "curl --max-time 1", 1) + " | grep -m 1 ."
		}
		if strings.Contains(call, "/guests/ana/") {
			call = asANewGuest(b, call)
		}
		run(call)
		if takesAway.MatchString(call) {
			b.given("DELETE bans/ana")
			b.call("DELETE boards/example")
			b.call("DELETE boards/example-cup")
			run(prepare)
		}
	}
}

// asANewGuest does to a call what the page asks of its reader.
func asANewGuest(b *tab, call string) string {
	var guest laurel.Guest
	_, reply := b.call("POST guests")
	check(b.T, json.Unmarshal([]byte(reply), &guest))
	call = strings.Replace(call, "/ana/", "/"+guest.Member+"/", 1)
	return regexp.MustCompile(`"secret":"\w+"`).ReplaceAllLiteralString(call, `"secret":"`+guest.Secret+`"`)
}
