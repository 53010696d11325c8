package plan

// cause is why entries are changing, in the terms that followers need. A new kind of change declares its cause here,
// and no follower has to know it by name. The zero cause is for bans, pops and background work.
type cause struct {
	isNewScore bool     // closed periods do not take it, and a member's limits apply
	isPlayers  bool     // the member sent it themselves, so the limits on players apply too
	canFail    bool     // the caller chose the numbers, so a sum that would overflow is refused
	undoes     bool     // a total may have its time or data from an undone score, even if no part has changed
	isUnderWay bool     // it is the rest of a change that began earlier, which finals wait for
	removal    *removed // the removal or the clear that this change is a part of, if any
}

var (
	bySubmission = cause{isNewScore: true, canFail: true}
	byCorrection = cause{canFail: true}
	byTask       = cause{isUnderWay: true}
	byVoid       = cause{undoes: true}
)

func byRemoval(r Removal) cause { return cause{removal: &removed{Removal: r}} }
