package clients_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/netip"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/client"
)

// handles are a library's or a client's values that have methods, by the name of their type in the library.
type handles map[string]any

func handlesOfLibrary(db *laurel.DB, id string) handles {
	return handles{"DB": db, "Board": db.Board(id), "Member": db.Member(id)}
}

func handlesOfClient(c *client.Client, id string) handles {
	return handles{"DB": c, "Board": c.Board(id), "Member": c.Member(id)}
}

// sharedMethods names the library's methods that the client must have too, as in "Board.Submit".
func sharedMethods() (names []string) {
	needTheStore := []string{"Board.EntriesIfChanged", "DB.Activity", "DB.Check", "DB.FindKey", "DB.Repair", "DB.Upgrade", "Member.IsGuest"}
	giveHandles := []string{"DB.Board", "DB.Member"}
	for kind, handle := range handlesOfLibrary(new(laurel.DB), "x") {
		for method := range reflect.TypeOf(handle).Methods() {
			if name := kind + "." + method.Name; !slices.Contains(needTheStore, name) && !slices.Contains(giveHandles, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func (h handles) method(name string) reflect.Value {
	kind, method, _ := strings.Cut(name, ".")
	return reflect.ValueOf(h[kind]).MethodByName(method)
}

func TestTheGoClientHasTheLibrarysMethods(t *testing.T) {
	library, remote := handlesOfLibrary(new(laurel.DB), "x"), handlesOfClient(new(client.Client), "x")
	for _, name := range sharedMethods() {
		want, got := library.method(name), remote.method(name)
		if !got.IsValid() || got.Type() != want.Type() {
			t.Errorf("package client lacks %s, a %s", name, want.Type())
		}
	}
}

// Every method is called with every field of its arguments set, and what arrives is held against the description.
func TestEveryRouteAndParameterHasAMethodInGo(t *testing.T) {
	var description struct {
		Paths map[string]map[string]struct {
			OperationID string
			Parameters  []struct{ In, Name string }
		}
	}
	check(t, json.Unmarshal([]byte(describedBy(t, newService(t))), &description))

	var unused sync.Map
	routes := http.NewServeMux()
	for path, methods := range description.Paths {
		for method, operation := range methods {
			id := operation.OperationID
			if id == "embedBoard" { // a page for people
				continue
			}
			unused.Store(id, true)
			for _, p := range operation.Parameters {
				if p.In == "query" {
					unused.Store(id+"?"+p.Name, true)
				}
			}
			routes.HandleFunc(strings.ToUpper(method)+" "+path, func(w http.ResponseWriter, r *http.Request) {
				unused.Delete(id)
				for name := range r.URL.Query() {
					unused.Delete(id + "?" + name)
				}
				w.Header().Set("ETag", `"1"`)
				_, _ = io.WriteString(w, "{}")
			})
		}
	}

	for _, handle := range handlesOfClient(connect(t, serve(t, routes), ""), "x") {
		for _, method := range reflect.ValueOf(handle).Methods() {
			var args []reflect.Value
			for in := range method.Type().Ins() {
				args = append(args, filled(t.Context(), in))
			}
			_, _ = drain(method.Call(args)) // only the request matters
		}
	}

	// The first is for EventSource. The library has no place for the others, and the client has the library's methods.
	excused := []string{"streamEntries?access_token", "listEntries?max_age", "listLikes?timezone", "listSegments?timezone"}
	for name := range unused.Range {
		if !slices.Contains(excused, name.(string)) {
			t.Errorf("no method of package client sends %s", name)
		}
	}
}

// filled returns a value in which nothing is zero.
func filled(ctx context.Context, t reflect.Type) reflect.Value {
	for _, special := range []any{ctx, io.Discard, strings.NewReader("x"), laurel.Int(1), laurel.AudienceServer, noon, netip.IPv6Loopback(), json.RawMessage("{}")} {
		if value := reflect.ValueOf(special); value.Type().AssignableTo(t) {
			return value
		}
	}
	value := reflect.New(t).Elem()
	switch t.Kind() {
	case reflect.String:
		value.SetString("x")
	case reflect.Int:
		value.SetInt(1)
	case reflect.Bool:
		value.SetBool(true)
	case reflect.Slice:
		return reflect.Append(value, filled(ctx, t.Elem()))
	case reflect.Struct:
		for field, part := range value.Fields() {
			part.Set(filled(ctx, field.Type))
		}
	case reflect.Func:
		return reflect.MakeFunc(t, func([]reflect.Value) []reflect.Value { return []reflect.Value{filled(ctx, t.Out(0))} })
	}
	return value
}

// drain turns what a method returned into plain values and an error. An iterator becomes its items.
func drain(returned []reflect.Value) (values []any, err error) {
	for _, result := range returned {
		switch {
		case result.Type() == reflect.TypeFor[error]():
			err, _ = result.Interface().(error)
		case result.Kind() == reflect.Func:
			for item, failure := range result.Seq2() {
				if err, _ = failure.Interface().(error); err == nil {
					values = append(values, item.Interface())
				}
			}
		default:
			values = append(values, result.Interface())
		}
	}
	return values, err
}
