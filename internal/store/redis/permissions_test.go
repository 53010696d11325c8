package redis

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/storetest"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// documentedACL is the manual's ACL SETUSER command that holds some text.
func documentedACL(t *testing.T, holding, password string) []string {
	t.Helper()
	manual, err := os.ReadFile("../../../docs/operate/stores.md")
	must(t, err)
	for line := range strings.Lines(string(manual)) {
		if strings.Contains(line, "ACL SETUSER") && strings.Contains(line, holding) {
			return strings.Fields(strings.NewReplacer("PASSWORD", password, "~laurel:", "~"+testPrefix+":").Replace(line))
		}
	}
	t.Fatalf("the manual has no ACL with %q", holding)
	return nil
}

// withLeastACL makes the documented user on each node, and returns its URL.
func withLeastACL(t *testing.T, url string, nodes ...*testenv.Server) string {
	t.Helper()
	for _, node := range nodes {
		node.Do(documentedACL(t, "+evalsha", "least")...)
	}
	return withUser(url, "laurel:least")
}

// wantNothingDenied also finds the refusals that the client keeps to itself.
func wantNothingDenied(t *testing.T, nodes ...*testenv.Server) {
	t.Helper()
	for _, node := range nodes {
		for _, denied := range regexp.MustCompile(`object:(\S+)`).FindAllStringSubmatch(node.Do("ACL", "LOG", "100"), -1) {
			t.Errorf("%s denied %s", node.Addr, denied[1])
		}
	}
}

func testUnderLeastACL(t *testing.T, server *testenv.Server) {
	s := open(t, withLeastACL(t, server.URL, server)+"/1")
	storetest.Run(t, s)
	apply(t, s, here, store.Put(dense, "a", "11"))
	since, err := s.Watch(t.Context(), here, 0)
	must(t, err)
	apply(t, s, here, store.Put(dense, "b", "22"))
	_, err = s.Updates(t.Context(), here, since)
	must(t, err)
	_, err = s.Watch(t.Context(), here, 1)
	must(t, err)
	if findings := verify(t, s); findings != "" {
		t.Error(findings)
	}
	wantNothingDenied(t, server)
}

func TestMissingPermissionIsNamed(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	url := withLeastACL(t, server.URL, server)
	for command := range strings.FieldsSeq(`eval evalsha evalsha_ro get set del unlink exists hmget hset hdel hscan
		zadd zrem zrange zrank zcard zlexcount wait`) {
		server.Do("ACL", "SETUSER", "laurel", "-"+command)
		_, err := Connect(t.Context(), url, Options{Prefix: testPrefix, MinReplicas: 1})
		wantError(t, err, command)
		server.Do("ACL", "SETUSER", "laurel", "+"+command)
	}
	_, err := Connect(t.Context(), url, Options{Prefix: "other"})
	wantError(t, err, "~other:*")

	s := open(t, url)
	apply(t, s, here, store.Put(dense, "a", "11"))
	server.Do("ACL", "SETUSER", "laurel", "-zscan", "-hset")
	_, err = s.Verify(t.Context(), here, dense)
	wantError(t, err, "+zscan")
	wantValue(t, openWith(t, url, Options{ReadOnly: true}), "row", "")
}
