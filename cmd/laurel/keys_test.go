package main

import (
	"strings"
	"testing"
)

func TestKeysAndTheAudit(t *testing.T) {
	server := launchKeyedServer(t)
	server.must("board", "put", "b")
	server.try("key", "create", "mia", "--role", "moderator", "--boards", "").failsWith(t, "--boards is empty")
	key := strings.TrimSpace(server.must("key", "create", "mia", "--role", "moderator"))
	server.must("ban", "b", "ana", "--key", key)
	server.try("erase", "ana", "--key", key).failsWith(t, "role server")

	listed, audit := server.must("key", "list"), server.must("audit", "--member", "ana", "--json")
	if !strings.Contains(listed, "mia   moderator") || !strings.Contains(audit, `"by": "mia"`) || strings.Contains(listed+audit, key) {
		t.Errorf("the keys are\n%s\nand the audit is\n%s", listed, audit)
	}
	server.must("key", "delete", "mia")
	server.try("top", "b", "--key", key).failsWith(t, "not one of this server's")
}
