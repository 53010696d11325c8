package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/laurelrank/laurel"
)

type doctorCmd struct {
	storeFlags
	Repair bool `help:"Realign bans and other copies, and work out afresh each total or count that disagrees with its parts."`
}

func (c *doctorCmd) Run(ctx context.Context, s *streams) (err error) {
	db, err := c.open(ctx, laurel.Options{ReadOnly: !c.Repair, AllowLoss: true}) // such settings are among its findings
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	examine := db.Check
	if c.Repair {
		examine = db.Repair
	}
	findings, err := examine(ctx)
	if err != nil {
		return err
	}
	if isEmpty(ctx, db) {
		findings = append(findings, laurel.Finding{Detail: noBoards})
	}
	return printFindings(s, findings)
}

// printFindings fails if any finding is damage.
func printFindings(s *streams, findings []laurel.Finding) error {
	damaged, verdict := false, "No damage found."
	for _, finding := range findings {
		label := "warning"
		switch {
		case finding.Repaired:
			label, verdict = "repaired", "No damage is left."
		case finding.Damage:
			label, damaged = "damage", true
		}
		fmt.Fprintf(s.out, "%s: %s\n", label, printable(finding.Detail))
	}
	if damaged {
		return errors.New("the store is damaged; for what --repair cannot mend, rebuild it in an empty one with `laurel restore`")
	}
	_, err := fmt.Fprintln(s.out, verdict)
	return err
}
