package audit

// Action is a kind of thing that the audit lists. The names are stored, and shown to callers.
type Action string

// The actions.
const (
	CreateBoard Action = "create_board"
	ChangeRules Action = "change_rules"
	Rebuild     Action = "rebuild"
	Clear       Action = "clear"
	DeleteBoard Action = "delete_board"
	Import      Action = "import"

	Ban         Action = "ban"
	Unban       Action = "unban"
	Correct     Action = "correct"
	Void        Action = "void"
	Remove      Action = "remove"
	Pop         Action = "pop"
	Erase       Action = "erase"
	AmendMatch  Action = "amend_match"
	DeleteMatch Action = "delete_match"

	CreateKey Action = "create_key"
	DeleteKey Action = "delete_key"
	Restore   Action = "restore"
	Repair    Action = "repair"
)

// Deed is an action, with what it is done to.
type Deed struct {
	Action Action
	Board  string
	Member string
	Detail string // must hold no secret, and name no member but Member: erasing that one deletes it

	IsErased bool // Member has been, so the item leaves them out
}
