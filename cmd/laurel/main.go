// Command laurel runs a leaderboard server, and talks to one. It holds flags and printing; the rules are in the
// library.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/audit"
)

const defaultAddress = "127.0.0.1:7373"

type commands struct {
	Serve serveCmd `cmd:"" group:"Servers" help:"Run the server and its console."`
	Demo  demoCmd  `cmd:"" group:"Servers" help:"Run a throw-away server with example boards and simulated activity."`

	Board  boardCmd  `cmd:"" group:"Boards and scores" help:"Create, change, show and delete boards."`
	Submit submitCmd `cmd:"" group:"Boards and scores" help:"Submit one score."`
	Match  matchCmd  `cmd:"" group:"Boards and scores" help:"Enter, amend, list and delete matches."`
	Top    topCmd    `cmd:"" group:"Boards and scores" help:"Show the top of a ranking."`
	Rank   rankCmd   `cmd:"" group:"Boards and scores" help:"Show where a member stands."`
	League leagueCmd `cmd:"" group:"Boards and scores" help:"Show a member's division and group, or set their division."`
	Import importCmd `cmd:"" group:"Boards and scores" help:"Bring in scores from a file or a Redis sorted set."`
	Export exportCmd `cmd:"" group:"Boards and scores" help:"Write a whole ranking as CSV, xlsx or JSON Lines."`

	Entrants entrantsCmd `cmd:"" group:"Tournaments and prizes" help:"Enter members in a tournament, and list them."`
	Finals   finalsCmd   `cmd:"" group:"Tournaments and prizes" help:"Make and show a period's finals, and claim prizes."`

	Log     logCmd     `cmd:"" group:"Undoing" help:"List what a member has submitted."`
	Void    voidCmd    `cmd:"" group:"Undoing" help:"Take back some of a member's submissions."`
	Correct correctCmd `cmd:"" group:"Undoing" help:"Set a member's entry in one ranking."`
	Clear   clearCmd   `cmd:"" group:"Undoing" help:"Empty a period, a segment or a whole board, for good."`

	Ban    banCmd    `cmd:"" group:"Members" help:"Take a member out of the rankings of one board or all, keeping their scores."`
	Unban  unbanCmd  `cmd:"" group:"Members" help:"Lift a ban."`
	Bans   bansCmd   `cmd:"" group:"Members" help:"List the bans of one board, or those from all."`
	Rename renameCmd `cmd:"" group:"Members" help:"Set a member's name, and lock or unlock it."`
	Erase  eraseCmd  `cmd:"" group:"Members" help:"Erase a member from every board, for good."`
	Token  tokenCmd  `cmd:"" group:"Members" help:"Print a player token."`

	Key   keyCmd   `cmd:"" group:"Access" help:"Make, list and delete named keys."`
	Audit auditCmd `cmd:"" group:"Access" help:"List who changed rules and keys, banned, corrected and deleted."`

	Backup  backupCmd  `cmd:"" group:"Upkeep" help:"Save everything that a server holds to a file."`
	Restore restoreCmd `cmd:"" group:"Upkeep" help:"Fill an empty store from a backup or from the SQL record."`
	Record  recordCmd  `cmd:"" group:"Upkeep" help:"List, replay or discard the rows that a failover lost."`
	Doctor  doctorCmd  `cmd:"" group:"Upkeep" help:"Check a store for damage and risky settings."`
	Upgrade upgradeCmd `cmd:"" group:"Upkeep" help:"Migrate a store that an older Laurel wrote."`
	Version versionCmd `cmd:"" group:"Upkeep" help:"Name this build."`
}

// streams are a command's standard input, its results, and its progress and logs.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	err := run(ctx, os.Args[1:], &streams{os.Stdin, os.Stdout, os.Stderr})
	if err != nil {
		report(os.Stderr, err)
		os.Exit(exitStatus(err))
	}
}

func run(ctx context.Context, args []string, s *streams) error {
	ctx = laurel.OnBehalfOf(ctx, audit.ByCommandLine) // for the commands that open a store themselves
	helped := false
	parser, err := newParser(
		kong.Writers(s.out, s.err),
		kong.Exit(func(int) { helped = true }),
		kong.BindFor(ctx),
		kong.Bind(s),
	)
	if err != nil {
		return err
	}
	switch {
	case len(args) == 0:
		args = []string{"--help"}
	case args[0] == "help":
		args = slices.Concat(args[1:], []string{"--help"})
	case args[0] == "--version":
		args = []string{"version"}
	}
	command, err := parse(parser, args)
	switch {
	case helped:
		return nil
	case err != nil:
		return err
	}
	return withConnectionHint(command.Run())
}

func newParser(options ...kong.Option) (*kong.Kong, error) {
	return kong.New(&commands{}, append(options,
		kong.Name("laurel"),
		kong.Description("Real-time leaderboards, on an embedded store or on Redis."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true}),
		kong.Vars{"address": defaultAddress},
		kong.WithHyphenPrefixedParameters(true),
		kong.DefaultEnvars("LAUREL"),
		kong.PostBuild(ignoreEmptyVariables),
	)...)
}

func report(w io.Writer, err error) {
	for line := range strings.SplitSeq("laurel: "+err.Error(), "\n") {
		fmt.Fprintln(w, printable(line))
	}
}

func exitStatus(err error) int {
	if _, ok := errors.AsType[usageError](err); ok {
		return 2
	}
	return 1
}
