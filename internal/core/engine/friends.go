package engine

import (
	"cmp"
	"context"
	"crypto/rand"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
)

// RequestFriend has a member ask to be another's friend. If the other has asked too, each is put in the other's list.
func (e *Engine) RequestFriend(ctx context.Context, member, friend string) error {
	isAgreed, err := e.People.Ask(ctx, member, friend)
	if err != nil || !isAgreed {
		return fault.Public(err)
	}
	return e.changeBothLists(ctx, befriendJob, member, friend, e.People.Befriend)
}

// EndFriendship takes two members out of each other's lists and requests.
func (e *Engine) EndFriendship(ctx context.Context, member, friend string) error {
	if err := cmp.Or(e.Catalog.CheckWritable(), input.Member("member", member), input.Member("friend", friend)); err != nil {
		return err
	}
	return e.changeBothLists(store.Freeing(ctx), unfriendJob, member, friend, e.People.Unfriend)
}

// changeBothLists goes on if the caller hangs up, or a player could fill the catalog with failed jobs.
func (e *Engine) changeBothLists(ctx context.Context, kind, member, friend string, change func(ctx context.Context, member, friend string) error) error {
	job := JobArgs{Member: member, Friend: friend, Call: rand.Text()}.Job(kind)
	return fault.Public(e.Jobs.Do(context.WithoutCancel(ctx), job, func(ctx context.Context) error { return change(ctx, member, friend) }))
}
