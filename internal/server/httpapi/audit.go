package httpapi

import (
	"net/http"

	"github.com/laurelrank/laurel"
)

var auditRoutes = feature{tag: "Keys", routes: []route{
	{method: http.MethodGet, path: "/v1/audit", who: shared(admins), query: with(listParams, auditBoardParam, auditMemberParam),
		reply: auditList{}, handle: listAudit,
		id: "listAudit", summary: "Read who did what",
		about: "90 days of changes to rules and keys, and of actions that override what was submitted. An item is stored as its " +
			"action begins, so one that was cut short may be listed. One that was refused is not."},
}, notes: map[string]note{
	"AuditList.audit": about("Newest first."),
	"AuditItem.at":    about("When the action began."),
	"AuditItem.by": about("A key's name; `admin` or `server` for a flag's key; `player`; `library` or `command-line` for a program that " +
		"opened the store; or `laurel` for background work."),
	"AuditItem.action": about("Such as `ban`, `correct` or `change_rules`. Later releases may add more."),
	"AuditItem.board":  about("The board, if the action was on one."),
	"AuditItem.member": about("The member, if the action was on one who has not been erased."),
	"AuditItem.detail": about("What was asked for, in up to 2 KiB, for people. It goes when the member is erased."),
}}

var (
	auditBoardParam  = &param{name: "board", example: "arcade", about: "Only the actions on this board."}
	auditMemberParam = &param{name: "member", example: "ana", about: "Only the actions on this member."}
)

type auditList struct {
	Audit      []laurel.AuditItem `json:"audit"`
	NextCursor string             `json:"next_cursor,omitzero"`
}

func listAudit(c *call) error {
	query := laurel.AuditQuery{Paging: c.query.paging(), Board: c.query.text("board"), Member: c.query.text("member")}
	list, err := c.server.db.Audit(c.ctx(), query)
	return c.reply(auditList{list.Items, list.NextCursor}, err)
}
