package httpapi

// features is the whole API. Each is declared in the file that has its handlers.
var features = []*feature{
	&boardRoutes,
	&scoreRoutes,
	&manyScoreRoutes,
	&entryRoutes,
	&liveRoutes,
	&rankingRoutes,
	&leagueRoutes,
	&matchRoutes,
	&tournamentRoutes,
	&finalsRoutes,
	&memberEntryRoutes,
	&compareNotes,
	&competitionRoutes,
	&likeRoutes,
	&moderationRoutes,
	&banRoutes,
	&undoRoutes,
	&memberRoutes,
	&profileRoutes,
	&guestRoutes,
	&fileRoutes,
	&importMemoryRoutes,
	&keyRoutes,
	&auditRoutes,
	&operationRoutes,
	&pageRoutes,
}

// What the routes of several features share.
const (
	boardPath  = "/v1/boards/{board}"
	entryPath  = boardPath + "/entries/{member}"
	memberPath = "/v1/members/{member}"

	noEntry = "`entry_not_found`: the member is not listed in this ranking."
)

// feature is a group of routes, with the words that the OpenAPI description needs for them.
type feature struct {
	tag    string // the heading of its routes
	about  string // of the tag, if no other feature has it
	routes []route

	notes     map[string]note     // on the JSON fields that it adds to any type, keyed as in glossary
	examples  map[string]string   // bodies, by the name of their schema
	wildcards map[string]wildcard // those that its paths add
}

// wildcard describes a variable part of a path.
type wildcard struct{ about, example string }

// routes holds the routes of all features.
var routes = func() (all []route) {
	for _, f := range features {
		for _, r := range f.routes {
			r.tag = f.tag
			all = append(all, r)
		}
	}
	return all
}()
