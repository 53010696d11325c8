package main

import (
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func TestImportAndExport(t *testing.T) {
	server := launchServer(t)
	file := fileWith(t, "Runner;Full name;Time;Day;Town;Wins\n007;Zo\xeb;2:09:43;03/04/2026;Oslo;1.234\n=x;;2:10:00,5;04/04/2026;Rome;0\n")
	args := []string{
		"import", "race", file, "--member-column", "runner", "--score-column", "time", "--at-column", "day", "--name-column", "full name",
		"--segment-column", "city=town", "--tiebreak-column", "wins", "--period", "2026", "--segment", "cup:spring",
	}
	for _, mend := range [][]string{{"--encoding", "windows-1252"}, {"--decimal-mark", "comma"}, {"--date-order", "dmy"}} {
		server.try(args...).failsWith(t, mend[0])
		args = append(args, mend...)
	}
	first := server.try(args...)
	wantText(t, first.succeeds(t), "Imported 2 rows.\n")
	if !strings.HasPrefix(first.log, "Made the board race: times") || strings.Count(first.log, "\n") != 1 {
		t.Errorf("the log is %q", first.log)
	}
	wantText(t, server.must(args...), "Imported 0 rows, left 2 rows that had been imported before.\n")

	wantText(t, server.must("export", "race", "--period", "2026", "--segment", "cup:spring"), `
rank,member,score,wins,at,name,format
1,007,7783,1234,2026-04-03T00:00:00Z,Zoë,time
2,'=x,7800.5,0,2026-04-04T00:00:00Z,,time
`)
	lines := server.must("export", "race", "--period", "2026", "--segment", "city:Oslo", "--format", "jsonl")
	wantText(t, invoke(t, lines, "import", "copy", "-", "--url", server.url).succeeds(t), "Imported 1 row.\n")
	wantText(t, server.must("export", "copy", "--format", "jsonl"), lines)
}

func TestImportListsBadRowsWithoutSteeringTheTerminal(t *testing.T) {
	server := launchServer(t)
	file := fileWith(t, "member,score\na,1\nb,\x1b[2J\n")
	failed := server.try("import", "b", file)
	failed.failsWith(t, "nothing was written")
	if !strings.Contains(failed.log, `line 3, column "score": "\x1b[2J"`) || strings.Contains(failed.log, "\x1b") || failed.out != "" {
		t.Errorf("printed %q and logged %q", failed.out, failed.log)
	}
	wantText(t, server.must("import", "b", file, "--skip-bad-rows"), "Imported 1 row, skipped 1 bad row.\n")
}

func TestImportFromRedis(t *testing.T) {
	server, source := launchServer(t), testenv.Redis(t)
	source.Do("ZADD", "old", "1.5", "a", "1.5", "b")
	wantText(t, server.must("import", "b", "--from-redis", source.URL, "--redis-key", "old"), "Imported 2 rows.\n")
	if got := server.must("export", "b"); !strings.Contains(got, "\n1,b,1.5,") {
		t.Errorf("the export is %q", got)
	}
}

func TestImportAndExportRefuseBadArguments(t *testing.T) {
	server := launchServer(t)
	for line, want := range map[string]string{
		"import b":                       "needs one source",
		"import b x --redis-key k":       "needs one source",
		"import b redis://:secret@host":  "use --from-redis",
		"import b x --date-order dym":    "--date-order",
		"import b x --decimal-mark dot":  "--decimal-mark",
		"import b x --segment-column =a": "NAME=COLUMN",
		"import b x --segment oslo":      "NAME:VALUE",
		"import b absent.csv":            "absent.csv",
		"import b .":                     "is a folder",
		"export b --limit 0":             "--limit",
		"export absent":                  "absent",
		"export b --format xml":          "--format",
		"export b --format jsonl --bom":  "--bom",
	} {
		got := server.try(strings.Fields(line)...)
		if got.failsWith(t, want); got.out != "" || got.err != nil && strings.Contains(got.err.Error(), "secret") {
			t.Errorf("%s printed %q and %v", line, got.out, got.err)
		}
	}
}

func TestADryRunPrintsAndWritesNothing(t *testing.T) {
	server := launchServer(t)
	file := fileWith(t, "order,member,score\n1,lamp,$5.00\n2,lamp,$1.25\n3,mug,$6\n")
	out := server.must("import", "sales", file, "--id-column", "order", "--operator", "sum", "--dry-run")
	for _, want := range []string{`"operator": "sum"`, "1  lamp     6.25", "Would import 3 rows. Nothing was written."} {
		if !strings.Contains(out, want) {
			t.Errorf("want %q in:\n%s", want, out)
		}
	}
	server.try("export", "sales").failsWith(t, "sales")
}

func TestEvenAPublicBoardsExportNeedsAKey(t *testing.T) {
	key := strings.Repeat("k", 32)
	server := launchServer(t, "--admin-key", key)
	server.must("board", "put", "b", "--read", "public", "--key", key)
	server.must("submit", "b", "ana", "5", "--key", key)
	server.must("export", "b", "--key", key)
	keyless := server.try("export", "b")
	keyless.failsWith(t, "LAUREL_KEY")
	wantText(t, keyless.out, "")
}
