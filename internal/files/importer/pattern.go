package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/redis/rueidis"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

// maxKeys is the most that one pattern may match.
const maxKeys = 100_000

var (
	// placeholder leaves other braces alone, such as those of a cluster's hash tag.
	placeholder = regexp.MustCompile(`\{(?:(day|week|month)|segment:([^{}]+))\}`)

	// periodForms match a period in a key, and say how its id is made of the groups.
	periodForms = map[string]struct{ expression, id string }{
		"day":   {`(?P<year>\d{4})-?(?P<month>\d\d)-?(?P<day>\d\d)`, "$year-$month-$day"},
		"week":  {`(?P<year>\d{4})-?[Ww]?(?P<week>\d\d)`, "$year-W$week"},
		"month": {`(?P<year>\d{4})-?(?P<month>\d\d)`, "$year-$month"},
	}

	globSpecials = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`, `]`, `\]`)
)

// keyPattern is a key in which placeholders stand for a period and for segments' values.
type keyPattern struct {
	text       string
	glob       string // for SCAN; "" if there are no placeholders
	expression *regexp.Regexp
	kind       laurel.PeriodKind
	segments   []string
}

// redisKey is a sorted set, with the ranking that its name stands for.
type redisKey struct {
	name     string
	size     int
	period   string
	segments laurel.Segments
}

func parseKeyPattern(text string) (keyPattern, error) {
	p := keyPattern{text: text}
	places := placeholder.FindAllStringSubmatch(text, -1)
	if len(places) == 0 {
		return p, nil
	}
	var glob, expression []string
	for i, literal := range placeholder.Split(text, -1) {
		glob, expression = append(glob, globSpecials.Replace(literal)), append(expression, regexp.QuoteMeta(literal))
		switch {
		case i == len(places):
		case places[i][2] != "":
			// A colon parts the words of a key, so lb:{segment:city} must not take lb:daily:20260327 for a city.
			expression = append(expression, fmt.Sprintf(`(?P<s%d>[^:]+)`, len(p.segments)))
			p.segments = append(p.segments, places[i][2])
		case p.kind != "":
			return p, errors.New("--redis-key may have only one of {day}, {week} and {month}")
		default:
			p.kind = laurel.PeriodKind(places[i][1])
			expression = append(expression, periodForms[places[i][1]].expression)
		}
	}
	var err error
	p.glob = strings.Join(glob, "*")
	if p.expression, err = regexp.Compile("^" + strings.Join(expression, "") + "$"); err != nil {
		return p, errors.New("--redis-key must be UTF-8 if it is a pattern")
	}
	return p, nil
}

func (p keyPattern) read(name string) (key redisKey, fits bool) {
	match := p.expression.FindStringSubmatchIndex(name)
	if match == nil {
		return key, false
	}
	expand := func(template string) string { return string(p.expression.ExpandString(nil, template, name, match)) }
	key = redisKey{name: name, period: expand(periodForms[string(p.kind)].id), segments: laurel.Segments{}}
	for i, segment := range p.segments {
		key.segments[segment] = append(key.segments[segment], expand(fmt.Sprint("$s", i)))
	}
	return key, true
}

// find returns the sorted sets that fit, earliest period first. It warns of keys that nearly do.
func (p keyPattern) find(ctx context.Context, redis rueidis.Client, warn func(ImportWarning)) (keys []redisKey, err error) {
	if p.glob == "" {
		key := redisKey{name: p.text}
		key.size, err = sizeOfSet(ctx, redis, key.name)
		return []redisKey{key}, err
	}
	names, err := p.scan(ctx, redis)
	if err != nil {
		return nil, err
	}
	var others []string
	byRanking := map[string]string{}
	for _, name := range names {
		key, fits := p.read(name)
		if fits {
			key.size, err = sizeOfSet(ctx, redis, name)
		}
		if !fits || errors.Is(err, errNoSet) {
			others = append(others, name)
			continue
		}
		if err != nil {
			return nil, err
		}
		ranking := fmt.Sprint(key.period, key.segments)
		if other, taken := byRanking[ranking]; taken {
			return nil, fmt.Errorf("the keys %s and %s stand for one ranking; import one of them, with --period", tabular.Quote(other), tabular.Quote(name))
		}
		byRanking[ranking], keys = name, append(keys, key)
	}
	if len(others) > 0 {
		warn(ImportWarning{Code: "other_keys", Count: len(others), Detail: fmt.Sprintf(
			"left out %s that begin or end alike, but do not fit the pattern or are no sorted sets, such as %s", count(len(others), "key"), tabular.Quote(others[0]))})
	}
	if len(keys) == 0 {
		return nil, fmt.Errorf("no sorted set in Redis fits %s; check --redis-key, and the database number in the URL", tabular.Quote(p.text))
	}
	slices.SortStableFunc(keys, func(a, b redisKey) int { return cmp.Compare(a.period, b.period) })
	return keys, nil
}

// scan asks every node, since a cluster's keys are spread over them.
func (p keyPattern) scan(ctx context.Context, redis rueidis.Client) ([]string, error) {
	names := map[string]bool{}
	for _, node := range redis.Nodes() {
		scanner := rueidis.NewScanner(func(cursor uint64) (rueidis.ScanEntry, error) {
			return node.Do(ctx, node.B().Scan().Cursor(cursor).Match(p.glob).Count(scanStep).Build()).AsScanEntry()
		})
		for name := range scanner.Iter() {
			if names[name] = true; len(names) > maxKeys {
				return nil, fmt.Errorf("more than the limit of %s fit %s; narrow the pattern", count(maxKeys, "key"), tabular.Quote(p.text))
			}
		}
		if err := scanner.Err(); err != nil {
			return nil, readingRedis(err)
		}
	}
	return slices.Sorted(maps.Keys(names)), nil
}

var errNoSet = errors.New("not a sorted set")

func sizeOfSet(ctx context.Context, redis rueidis.Client, key string) (int, error) {
	switch kind, err := redis.Do(ctx, redis.B().Type().Key(key).Build()).ToString(); {
	case err != nil:
		return 0, readingRedis(err)
	case kind == "none":
		return 0, fmt.Errorf("there is no key %s in Redis; check --redis-key, and the database number in the URL", tabular.Quote(key))
	case kind != "zset":
		return 0, fmt.Errorf("the key %s holds a %s, %w", tabular.Quote(key), kind, errNoSet)
	}
	size, err := redis.Do(ctx, redis.B().Zcard().Key(key).Build()).AsInt64()
	return int(size), readingRedis(err)
}
