package layout

// OutlastsClear reports whether the tables of a kind stay when their whole board is cleared. Only the bans, the finals
// and the writers' own bookkeeping do, so a new kind is cleared by default.
func (k *Kind) OutlastsClear() bool {
	return k.Erasure == Kept || k.Copy == Left || k.Table == Control || k.holdsFinals()
}

// GoesWithRankings reports whether a period's tables of this kind are dropped when its rankings are cleared: the
// rankings themselves, their teams, their likes, their actors and the index of their segments. What another follower
// keeps there, it brings up to date itself.
func (k *Kind) GoesWithRankings() bool {
	_, _, isRanking := ParseRanking(string(PeriodOf("all", "all")) + k.Table.Name)
	return isRanking || k.Value == TeamValue || k.Value == LinkValue || k.Table == inPeriod.SegmentIndex()
}
