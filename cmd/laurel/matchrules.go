package main

import (
	"strconv"

	"github.com/laurelrank/laurel"
)

// matchFlags become the rule matches.
type matchFlags struct {
	System     string   `json:"system" name:"matches" env:"MATCHES" placeholder:"SYSTEM" help:"Take matches in place of scores: points, elo, glicko2 or openskill."`
	Win        string   `json:"win" env:"WIN" placeholder:"3" help:"Points for a win."`
	Draw       string   `json:"draw" env:"DRAW" placeholder:"1" help:"Points for a draw."`
	Loss       string   `json:"loss" env:"LOSS" placeholder:"0" help:"Points for a loss."`
	Places     []string `json:"places" env:"PLACES" placeholder:"N" help:"Points by place in a race, such as 25,18,15."`
	Best       *int     `json:"best" env:"BEST" placeholder:"N" help:"Only a member's best N matches give points."`
	Start      string   `json:"start" env:"START" placeholder:"RATING" help:"A newcomer's rating."`
	K          string   `json:"k" name:"k" env:"K" placeholder:"32" help:"The most that a match can change an Elo rating."`
	Deviation  string   `json:"deviation" env:"DEVIATION" placeholder:"N" help:"A newcomer's, under glicko2 and openskill."`
	Volatility string   `json:"volatility" env:"VOLATILITY" placeholder:"0.06" help:"A newcomer's, under glicko2."`
	Beta       string   `json:"beta" env:"BETA" placeholder:"N" help:"How much a side's performance varies, under openskill."`
	Tau        string   `json:"tau" env:"TAU" placeholder:"N" help:"How freely a rating goes on changing, under glicko2 and openskill."`
	MinMatches *int     `json:"min_matches" env:"MIN_MATCHES" placeholder:"1" help:"Matches to play before being ranked."`
}

// recordColumns are empty, and so left out, on a board without matches.
func recordColumns() []tableColumn[laurel.Entry] {
	column := func(heading string, cell func(*laurel.Record) string) tableColumn[laurel.Entry] {
		return tableColumn[laurel.Entry]{heading, true, func(e laurel.Entry) string {
			if e.Record == nil {
				return ""
			}
			return cell(e.Record)
		}}
	}
	return []tableColumn[laurel.Entry]{
		{"DEVIATION", true, func(e laurel.Entry) string {
			if e.Rating == nil {
				return ""
			}
			return strconv.FormatFloat(e.Rating.Deviation, 'f', 2, 64)
		}},
		column("PLAYED", func(r *laurel.Record) string { return strconv.Itoa(r.Played) }),
		column("WON", func(r *laurel.Record) string { return strconv.Itoa(r.Won) }),
		column("DRAWN", func(r *laurel.Record) string { return strconv.Itoa(r.Drawn) }),
		column("LOST", func(r *laurel.Record) string { return strconv.Itoa(r.Lost) }),
		column("FOR", func(r *laurel.Record) string { return r.For.String() }),
		column("AGAINST", func(r *laurel.Record) string { return r.Against.String() }),
	}
}
