package suite

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/laurelrank/laurel"
)

// model is a board written for clarity alone: maps of rows, sorted afresh for every question.
type model struct {
	rules laurel.Rules // with the defaults filled in
	zone  *time.Location
	now   time.Time

	periods  map[string]laurel.Period
	rankings map[ranking]map[string]row
	banned   map[string]bool
	likes    map[trio]bool // period, member, liker
	actors   map[trio]bool // period, member, actor
	retries  map[[2]string]firstTry
	arrivals map[string][]time.Time
	atStart  snapshot
	past
	leagues
	prizes

	fraction  float64           // how many of a row's whole numbers make 1, on a decimal or float column
	teamSizes map[[2]string]int // by period and team, in a model of teams
}

type (
	ranking struct{ period, segment string }
	trio    struct{ period, member, other string }

	firstTry struct {
		arrived time.Time
		periods []laurel.Period
		group   string // of a league
	}
)

// row holds whole numbers, which on decimal and float columns are quarters, so that every sum is exact.
type row struct {
	member   string
	columns  [3]int64
	at, seen time.Time
	data     string
	parts    int // of a total, or the members of a team that count
}

type placed struct {
	row
	rank, competition int
}

func newModel(rules laurel.Rules, zone *time.Location) *model {
	return &model{
		rules: rules, zone: zone, fraction: 4, periods: map[string]laurel.Period{}, rankings: map[ranking]map[string]row{},
		banned: map[string]bool{}, likes: map[trio]bool{}, actors: map[trio]bool{},
		retries: map[[2]string]firstTry{}, arrivals: map[string][]time.Time{}, past: newPast(), leagues: newLeagues(), prizes: newPrizes(),
	}
}

func (m *model) columns() []laurel.Tiebreak {
	return append([]laurel.Tiebreak{{Order: m.rules.Order, Type: m.rules.Type}}, m.rules.Tiebreaks...)
}

func (m *model) number(column int, value int64) laurel.Number {
	if m.columns()[column].Type == laurel.TypeInteger {
		return laurel.Int(value)
	}
	return laurel.Float(float64(value) / m.fraction)
}

// better is negative if a is the better value for a column in the given order.
func better(order laurel.Order, a, b int64) int {
	if order == laurel.OrderDesc {
		return cmp.Compare(b, a)
	}
	return cmp.Compare(a, b)
}

func (m *model) compare(a, b row) int {
	order := cmp.Or(cmp.Compare(m.partsOf(b), m.partsOf(a)), better(m.rules.Order, a.columns[0], b.columns[0]))
	for i, tiebreak := range m.rules.Tiebreaks {
		order = cmp.Or(order, better(tiebreak.Order, a.columns[i+1], b.columns[i+1]))
	}
	switch m.rules.Ties {
	case laurel.TiesEarliest:
		return cmp.Or(order, a.at.Compare(b.at), strings.Compare(a.member, b.member))
	case laurel.TiesMember:
		return cmp.Or(order, strings.Compare(a.member, b.member))
	default:
		return cmp.Or(order, strings.Compare(b.member, a.member))
	}
}

// listed is a ranking, best first.
func (m *model) listed(r ranking) []placed { return m.among(r, func(string) bool { return true }) }

func (m *model) among(r ranking, included func(member string) bool) []placed {
	var list []placed
	for member, row := range m.rankings[r] {
		if !m.banned[member] && included(member) {
			list = append(list, placed{row: row})
		}
	}
	slices.SortFunc(list, func(a, b placed) int { return m.compare(a.row, b.row) })
	competition, dense := 0, 0
	for i := range list {
		if i == 0 || list[i].columns != list[i-1].columns || m.partsOf(list[i].row) != m.partsOf(list[i-1].row) {
			competition, dense = i+1, dense+1
		}
		list[i].rank, list[i].competition = i+1, competition
		switch m.rules.Ranks {
		case laurel.RanksCompetition:
			list[i].rank = competition
		case laurel.RanksDense:
			list[i].rank = dense
		}
	}
	return list
}

func indexOf(list []placed, member string) int {
	return slices.IndexFunc(list, func(p placed) bool { return p.member == member })
}

// rankIn is 0 for a member who is not in the list.
func rankIn(list []placed, member string) int {
	if i := indexOf(list, member); i >= 0 {
		return list[i].rank
	}
	return 0
}

func (m *model) periodAt(kind laurel.PeriodKind, at time.Time) laurel.Period {
	year, month, date := at.In(m.zone).Date()
	start, end, id := time.Date(year, month, date, 0, 0, 0, 0, m.zone), time.Time{}, "all"
	switch kind {
	case laurel.PeriodHour:
		start = at.UTC().Truncate(time.Hour)
		end, id = start.Add(time.Hour), start.Format("2006-01-02T15Z")
	case laurel.PeriodDay:
		end, id = start.AddDate(0, 0, 1), start.Format(time.DateOnly)
	case laurel.PeriodWeek:
		for start.Weekday() != time.Monday {
			start = start.AddDate(0, 0, -1)
		}
		year, week := start.ISOWeek()
		end, id = start.AddDate(0, 0, 7), fmt.Sprintf("%d-W%02d", year, week)
	case laurel.PeriodMonth:
		start = start.AddDate(0, 0, 1-date)
		end, id = start.AddDate(0, 1, 0), start.Format("2006-01")
	default:
		start = time.Time{}
	}
	m.periods[id] = laurel.Period{ID: id, StartsAt: start.UTC(), EndsAt: end.UTC()}
	return m.period(id)
}

func (m *model) period(id string) laurel.Period {
	p := m.periods[id]
	ends := id != "all" && !strings.HasPrefix(id, "last:")
	p.Closed = ends && m.rules.CloseAfter != nil && !m.now.Before(p.EndsAt.Add(time.Duration(*m.rules.CloseAfter)))
	if m.rules.Leagues != nil {
		p.Closed = !m.now.Before(p.EndsAt)
	}
	return p
}

func (m *model) isKind(id string, kind laurel.PeriodKind) bool {
	return m.periodAt(kind, m.periods[id].StartsAt).ID == id
}

// expired knows of keeping days only.
func (m *model) expired(id string) bool {
	keep, limited := m.rules.Keep[laurel.PeriodDay]
	return limited && id != "all" && m.isKind(id, laurel.PeriodDay) && id < m.now.In(m.zone).AddDate(0, 0, -keep).Format(time.DateOnly)
}

func (m *model) likers(period, member string) (likers []string) {
	for like := range m.likes {
		if like.period == period && like.member == member {
			likers = append(likers, like.other)
		}
	}
	slices.Sort(likers)
	return likers
}

func (m *model) delete(r ranking, member string) {
	delete(m.rankings[r], member)
	delete(m.madeOf, entryID{r, member})
	if r.segment == "" {
		maps.DeleteFunc(m.likes, func(like trio, _ bool) bool { return like.period == r.period && like.member == member })
	}
}

func (m *model) trim(r ranking) {
	if m.rules.Capacity == 0 {
		return
	}
	list := m.listed(r)
	for _, beyond := range list[min(m.rules.Capacity, len(list)):] {
		m.delete(r, beyond.member)
	}
}

func (m *model) trimAll() {
	for r := range m.rankings {
		m.trim(r)
	}
}

func (m *model) remove(member string, scope laurel.Scope) (removed int) {
	for r, rows := range m.rankings {
		_, present := rows[member]
		if present && r.period == cmp.Or(scope.Period, r.period) && r.segment == cmp.Or(scope.Segment, r.segment) {
			if m.delete(r, member); !m.expired(r.period) {
				removed++
			}
		}
	}
	m.addUpTotals()
	return removed
}

// entries is how a reply shows some rows of a view whose period is an id.
func (m *model) entries(v laurel.View, list []placed) []laurel.Entry {
	entries, everyone := make([]laurel.Entry, len(list)), m.listed(rankingOf(v))
	for i, p := range list {
		e := &entries[i]
		e.Rank, e.Member, e.Score, e.At = p.rank, p.member, m.number(0, p.columns[0]), p.at
		for column, tiebreak := range m.rules.Tiebreaks {
			if column == 0 {
				e.Tiebreaks = map[string]laurel.Number{}
			}
			e.Tiebreaks[tiebreak.Name] = m.number(column+1, p.columns[column+1])
		}
		if p.data != "" {
			e.Data = []byte(p.data)
		}
		e.Tier, e.Members = m.tierIn(everyone, p.member), m.teamSizes[[2]string{v.Period, p.member}]
		e.Zone = m.zoneOf(rankingOf(v), p.member)
		if v.By == "" {
			e.Parts = p.parts
		}
		e.Previous = m.previousOf(v, p.member)
		e.Liked = v.By == "" && m.likes[trio{v.Period, p.member, v.LikedBy}]
		if v.Likes {
			e.Likes = new(len(m.likers(v.Period, p.member)))
		}
	}
	return entries
}
