package demo

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/laurelrank/laurel"
)

var (
	moods = strings.Fields("Amber Bold Brisk Cosmic Dizzy Frosty Fuzzy Jolly Lucky Mellow Neon Nimble Plucky Quiet Rusty Turbo")
	kinds = strings.Fields("Axolotl Badger Capybara Falcon Gecko Heron Ibex Koala Lemur Lynx Marmot Narwhal Otter Panda Puffin Quokka Tapir Walrus Wombat Yak")
)

// player is a made-up member, named so that nobody takes it for a person.
type player struct {
	handle, name string
	skill        float64 // in standard deviations from the mean
	home         int     // picks a region or a city
}

func newCast(dice *rand.Rand) []player {
	var cast []player
	for _, i := range dice.Perm(len(moods) * len(kinds)) {
		mood, kind := moods[i%len(moods)], kinds[i/len(moods)]
		cast = append(cast, player{
			handle: strings.ToLower(fmt.Sprintf("%s-%s-%02d", mood, kind, dice.IntN(100))),
			name:   mood + " " + kind,
			skill:  dice.NormFloat64(),
			home:   dice.IntN(1000),
		})
	}
	return cast
}

// profile has no avatar, because showing one would fetch it from somewhere.
func (p player) profile() laurel.Profile {
	return laurel.Profile{Name: p.name, Data: []byte(`{"simulated":true}`)}
}

// form is how well the player does on one attempt, with a standard deviation of about 1.
func (p player) form(dice *rand.Rand) float64 { return 0.85*p.skill + 0.5*dice.NormFloat64() }
