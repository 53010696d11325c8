package clients_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/client"
)

// keysMethods answer with secrets and callers' names, which differ between the library and a client.
var keysMethods = []string{"DB.CreateKey", "DB.Keys", "DB.DeleteKey", "DB.Audit", "DB.AllAudit"}

func TestKeysAndTheAuditInGo(t *testing.T) {
	t.Parallel()
	ctx, address := t.Context(), serve(t, newService(t))
	admin := connect(t, address, adminKey)
	_, _, err := admin.Board("chess-1").Put(ctx, laurel.Rules{})
	check(t, err)
	key, err := admin.CreateKey(ctx, laurel.KeyTerms{Name: "mia@home", Role: laurel.RoleModerator, Boards: "chess-"})
	check(t, err)
	if listed, err := admin.Keys(ctx); err != nil || !slices.Equal(listed, []laurel.Key{key.Key}) {
		t.Errorf("Keys = %v, %v", listed, err)
	}

	mia := connect(t, address, key.Secret)
	check(t, mia.Board("chess-1").Ban(ctx, odd))
	check(t, mia.Board("chess-1").Unban(ctx, odd))
	check(t, admin.DeleteKey(ctx, key.Name))
	if err := mia.Board("chess-1").Ban(ctx, odd); !errors.Is(err, client.ErrUnauthorized) {
		t.Errorf("a deleted key got %v", err)
	}

	var deeds []string
	for item, err := range admin.AllAudit(ctx, laurel.AuditQuery{Paging: oneByOne, Member: odd}) {
		check(t, err)
		deeds = append(deeds, item.By+" "+item.Action)
	}
	if !slices.Equal(deeds, []string{"mia@home unban", "mia@home ban"}) {
		t.Errorf("the audit has %q", deeds)
	}
}
